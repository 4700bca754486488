#include "core/pipeline/keywords/share.h"

#include "tests/core/keywords/tagged_library.h"

namespace akin::test {
namespace {

class Shared : public Tagged {
 protected:
  Shared() {
    WriteJpeg(At("photos/Küste.jpg"), SyntheticPicture(1, {400, 200}));
    ExifTool(At("photos/Küste.jpg"),
             {"-IPTC:Keywords=kept", "-IPTC:Keywords=private", "-GPSLatitude=33.5",
              "-GPSLatitudeRef=S", "-GPSLongitude=70.25", "-GPSLongitudeRef=W",
              "-XMP:GPSLatitude=33.5S", "-Copyright=Mine", "-Orientation#=6"});
    ExifTool(At("photos/Küste.jpg.xmp"), {"-Description=Море \"1\""});
    Update({"photos"});
    Remove("photos/Küste.jpg", "private");
    Add("photos/Küste.jpg", "Orte|東京");
    Rate("photos/Küste.jpg", 4);
  }

  void Export(const std::string& target, Strings arguments) const {
    arguments.insert(arguments.begin(), {"export", At(target), "--where", "name:*"});
    EXPECT_EQ(Cli(arguments)["skipped"].size(), 0);
  }
};

TEST_F(Shared, ResizedCopiesCarryKeywordsButNoPositionUnlessAsked) {
  Export("out", {"--size", "100"});
  const nlohmann::json tags = TagsIn("out/Küste.jpg", {});
  EXPECT_EQ(tags["ImageSize"], "50 100");
  EXPECT_EQ(tags["Subject"], Strings({"東京", "kept"}));
  EXPECT_EQ(tags["Rating"], 4);
  EXPECT_EQ(tags["Description"], "Море \"1\"");
  EXPECT_EQ(tags["Copyright"], "Mine");
  EXPECT_THAT(tags.dump(), testing::Not(testing::ContainsRegex("GPS|private|Orientation")));

  Export("out", {"--size", "100", "--gps", "--no-keywords"});
  const nlohmann::json second = TagsIn("out/Küste (2).jpg", {});
  EXPECT_EQ(second["GPSPosition"], "-33.5 -70.25");
  EXPECT_FALSE(second.contains("Subject"));
}

TEST_F(Shared, AZipHoldsWholeCopiesWithKeywordsInsideOrBeside) {
  WriteFile(At("photos/plain.ppm"), "P6 8 8 255\n" + std::string(192, 'x'));
  Update();
  Add("photos/plain.ppm", "grey");
  const std::string original = ReadFile(At("photos/Küste.jpg"));
  Export("all.zip", {});
  RunTool({"env", "LC_ALL=C.UTF-8", "unzip", "-q", At("all.zip"), "-d", At("out")});

  const nlohmann::json tags = TagsIn("out/Küste.jpg", {});
  EXPECT_EQ(tags["HierarchicalSubject"], Strings({"Orte|東京", "kept"}));
  EXPECT_THAT(tags.dump(), testing::Not(HasSubstr("private")));
  EXPECT_EQ(ReadFile(At("out/Küste.jpg")).substr(fs::file_size(At("out/Küste.jpg")) - 500),
            original.substr(original.size() - 500));
  EXPECT_EQ(ReadFile(At("photos/Küste.jpg")), original);
  EXPECT_EQ(ReadFile(At("out/plain.ppm")), ReadFile(At("photos/plain.ppm")));
  EXPECT_EQ(TagsIn("out/plain.ppm.xmp")["Subject"], Strings({"grey"}));

  const std::string zip = ReadFile(At("all.zip"));
  EXPECT_THAT(ErrorOf([&] { ExportForOthers(collection, {}, At("all.zip"), {.as_zip = true}); }),
              HasSubstr("exists"));
  EXPECT_EQ(ReadFile(At("all.zip")), zip);
}

}  // namespace
}  // namespace akin::test
