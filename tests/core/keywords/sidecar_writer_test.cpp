#include <fmt/core.h>

#include <csignal>
#include <random>
#include <regex>
#include <thread>

#include "core/platform/replace_file.h"
#include "tests/core/keywords/tagged_library.h"

namespace akin::test {
namespace {

using nlohmann::json;

// The shapes in which Lightroom and darktable keep their edits.
constexpr auto kEditedSidecar = R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" xmlns:own="urn:example:own/"
 xmlns:darktable="http://darktable.sf.net/" xmlns:lr="http://ns.adobe.com/lightroom/1.0/"
 crs:Exposure2012="+0.35" own:Note="a &amp; b&#xA;c" darktable:history_end="1">
<dc:subject><rdf:Bag><rdf:li>Old</rdf:li><rdf:li>Leaf</rdf:li><rdf:li>darktable</rdf:li>
 <rdf:li>changed</rdf:li></rdf:Bag></dc:subject>
<lr:hierarchicalSubject><rdf:Bag><rdf:li>Old|Leaf</rdf:li><rdf:li>darktable|changed</rdf:li>
 </rdf:Bag></lr:hierarchicalSubject>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">Sea</rdf:li><rdf:li xml:lang="de">Meer</rdf:li>
 </rdf:Alt></dc:title>
<darktable:masks_history><rdf:Seq/></darktable:masks_history>
<darktable:history><rdf:Seq><rdf:li darktable:num="0" darktable:operation="exposure"
 darktable:multi_name="" darktable:params="gz02eJxj+/8="/></rdf:Seq></darktable:history>
<crs:Look><rdf:Description crs:Name="Vivid"><crs:Group><rdf:Alt>
 <rdf:li xml:lang="x-default">Profiles</rdf:li></rdf:Alt></crs:Group>
 <crs:Parameters><rdf:Description crs:Version="15.0"><crs:ToneCurvePV2012><rdf:Seq>
 <rdf:li>0, 0</rdf:li><rdf:li>255, 255</rdf:li></rdf:Seq></crs:ToneCurvePV2012></rdf:Description>
 </crs:Parameters></rdf:Description></crs:Look>
<crs:MaskGroupBasedCorrections><rdf:Seq><rdf:li><rdf:Description crs:What="Correction">
 <crs:CorrectionMasks><rdf:Seq><rdf:li><rdf:Description crs:What="Mask/Paint"><crs:Dabs><rdf:Seq>
 <rdf:li>d 0.5 0.25</rdf:li></rdf:Seq></crs:Dabs></rdf:Description></rdf:li></rdf:Seq>
 </crs:CorrectionMasks></rdf:Description></rdf:li></rdf:Seq></crs:MaskGroupBasedCorrections>
</rdf:Description></rdf:RDF></x:xmpmeta>)";

TEST_F(Tagged, ANewSidecarStartsFromTheFileWhichStaysAsItIs) {
  Put("photos/a.jpg", 1);
  ExifTool(At("photos/a.jpg"), {"-IPTC:Keywords=kept", "-IPTC:Keywords=gone", "-XMP:Rating=3"});
  const std::string original = ReadFile(At("photos/a.jpg"));
  Update({"photos"});
  for (const char* keyword : {"Orte|Küste", "東京", "بحر", "AC/DC <&>", "type=\"x\" 🐈"}) {
    Add("photos/a.jpg", keyword);
  }
  Remove("photos/a.jpg", "gone");
  const Strings keywords = KeywordsOf("photos/a.jpg");
  EXPECT_FALSE(fs::exists(At("photos/a.jpg.xmp")));
  EXPECT_EQ(Cli({"keyword", "write"})["written"], 1);

  const json tags = TagsIn("photos/a.jpg.xmp");
  EXPECT_EQ(tags["HierarchicalSubject"], keywords);
  EXPECT_EQ(tags["Subject"],
            Strings({"AC/DC <&>", "Küste", "kept", "type=\"x\" 🐈", "بحر", "東京"}));
  EXPECT_EQ(tags["TagsList"][1], "Orte/Küste");
  EXPECT_EQ(tags["Rating"], 3);
  EXPECT_EQ(ReadFile(At("photos/a.jpg")), original);
  EXPECT_EQ(Decoder().ReadMetadata(At("photos/a.jpg")).keywords, keywords);
  EXPECT_EQ(WriteSidecars(collection).written, 0);

  for (const std::string& keyword : keywords) Remove("photos/a.jpg", keyword);
  WriteSidecars(collection);
  EXPECT_THAT(Decoder().ReadMetadata(At("photos/a.jpg")).keywords, IsEmpty());
}

TEST_F(Tagged, MergingKeepsAllElseInASidecar) {
  Put("photos/a.jpg", 1);
  WriteFile(At("photos/a.xmp"), kEditedSidecar);
  fs::permissions(At("photos/a.xmp"), fs::perms(0640));
  Update({"photos"});
  json expected = TagsIn("photos/a.xmp");
  Add("photos/a.jpg", "New|Twig");
  Remove("photos/a.jpg", "Leaf");
  Rate("photos/a.jpg", 4);
  EXPECT_THAT(NamesOf(WriteSidecars(collection).waiting), IsEmpty());

  const json tags = TagsIn("photos/a.xmp");
  expected.update({{"Subject", {"darktable", "changed", "Twig"}},
                   {"HierarchicalSubject", {"darktable|changed", "New|Twig"}},
                   {"TagsList", {"New/Twig"}},
                   {"Rating", 4},
                   {"XMPToolkit", tags["XMPToolkit"]}});
  EXPECT_EQ(tags, expected);
  EXPECT_FALSE(fs::exists(At("photos/a.jpg.xmp")));
  EXPECT_EQ(fs::status(At("photos/a.xmp")).permissions(), fs::perms(0640));
}

// As darktable does it: digiKam's list stays as it was, and a list without keywords is left out.
TEST_F(Tagged, AKeywordThatDarktableTookOffStaysOff) {
  Put("photos/a.jpg", 1);
  const fs::path sidecar = At("photos/a.jpg.xmp");
  WriteFile(sidecar, kEditedSidecar);
  Update({"photos"});
  Add("photos/a.jpg", "Птицы|Цапля");
  WriteSidecars(collection);
  const auto erase = [&](const char* pattern) {
    WriteFile(sidecar, std::regex_replace(ReadFile(sidecar), std::regex(pattern), ""));
    Update();
  };
  erase("<rdf:li>(Птицы\\|)?Цапля</rdf:li>");
  ASSERT_THAT(ReadFile(sidecar), HasSubstr("Птицы/Цапля"));
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre("Old|Leaf"));
  erase(R"(<(dc:subject|lr:hierarchicalSubject)>[^]*?</\1>)");
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), IsEmpty());

  ExifTool(sidecar, {"-TagsList=From/Immich"});
  Update();
  Rate("photos/a.jpg", 3);
  WriteSidecars(collection);
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre("From|Immich"));
}

TEST_F(Tagged, OtherProgramsChangesSurvive) {
  Put("photos/a.jpg", 1);
  Update({"photos"});
  Add("photos/a.jpg", "mine");
  Rate("photos/a.jpg", 2);
  ExifTool(At("photos/a.jpg.xmp"), {"-Subject=theirs", "-Rating=5"});
  EXPECT_EQ(WriteSidecars(collection).rated_elsewhere.size(), 1);
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre("mine", "theirs"));
  EXPECT_EQ(StarsOf("photos/a.jpg"), 5);

  ExifTool(At("photos/a.jpg.xmp"),
           {"-Subject-=mine", "-HierarchicalSubject-=mine", "-TagsList-=mine"});
  Update();
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre("theirs"));

  EXPECT_FALSE(ReplaceFile(At("photos/a.jpg.xmp"), "what it held before", "new"));
  EXPECT_FALSE(ReplaceFile(At("photos/a.jpg.xmp"), std::nullopt, "new"));
  EXPECT_EQ(TagsIn("photos/a.jpg.xmp")["Rating"], 5);
}

TEST_F(Tagged, AWrittenKeywordOutlastsItsSidecar) {
  Put("photos/a.jpg", 1);
  Update({"photos"});
  Add("photos/a.jpg", "mine");
  Rate("photos/a.jpg", 2);
  WriteSidecars(collection);
  Move("photos/a.jpg", "photos/new/b.jpg");
  Update();
  EXPECT_THAT(KeywordsOf("photos/new/b.jpg"), ElementsAre("mine"));
  Cli({"keyword", "write", "--form", "photo.xmp"});
  EXPECT_EQ(TagsIn("photos/new/b.xmp")["Rating"], 2);
  WriteFile(At("photos/new/b.xmp"), "<x:xmpmeta");
  Update();
  EXPECT_THAT(KeywordsOf("photos/new/b.jpg"), ElementsAre("mine"));
}

TEST_F(Tagged, WhatCannotBeWrittenWaitsAndIsNamed) {
  Put("photos/a.jpg", 1);
  Update({"photos"});
  Add("photos/a.jpg", "mine");
  for (const std::string& damaged : {std::string(kEditedSidecar, 700), std::string("text"),
                                     std::string("<html><p>x</p></html>"), std::string(9, '\0')}) {
    WriteFile(At("photos/a.jpg.xmp"), damaged);
    EXPECT_THAT(NamesOf(WriteSidecars(collection).waiting), ElementsAre("photos/a.jpg.xmp"));
    EXPECT_EQ(ReadFile(At("photos/a.jpg.xmp")), damaged);
  }
  fs::remove(At("photos/a.jpg.xmp"));
  Move("photos", "away");
  EXPECT_THAT(NamesOf(WriteSidecars(collection).waiting), ElementsAre("photos/a.jpg"));
  Move("away", "photos");
  EXPECT_EQ(WriteSidecars(collection).written, 1);
}

// Each kill comes a random moment after some sidecar has taken the round's keyword.
TEST_F(Tagged, KillsDamageNoSidecarAndLoseNoKeyword) {
  const char* asked = std::getenv("AKIN_TEST_KILLS");
  const int kills = asked != nullptr ? std::stoi(asked) : 3;
  const std::vector<fs::path> files = WritePictures(At("photos"), 12);
  for (fs::path file : files) WriteFile(file += ".xmp", kEditedSidecar);
  Update({"photos"});
  const std::vector<PictureId> all = PicturesPassing(collection, {});
  std::mt19937 random(1);
  Decoder decoder;
  std::size_t rounds = 0;
  for (int killed = 0; killed < kills;) {
    const std::string keyword = fmt::format("round {:04}", ++rounds);
    Decide(collection, all, keyword, Decision::kConfirmed);
    CliProcess writer({"--collection", collection.File(), "keyword", "write"});
    const fs::path watched = LoadPicture(collection, all[random() % 6]).value().path += ".xmp";
    for (int waited = 0; ReadFile(watched).find(keyword) == std::string::npos; ++waited) {
      ASSERT_LT(waited, 120'000);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 10'000));
    writer.Signal(SIGKILL);
    killed += writer.Wait().status == -SIGKILL ? 1 : 0;
    for (const fs::path& file : files) {
      ASSERT_EQ(decoder.ReadMetadata(file).title, "Sea");
      ASSERT_THAT(ReadFile(file.native() + ".xmp"), HasSubstr("d 0.5 0.25"));
    }
  }
  WriteSidecars(collection);
  for (const fs::path& file : files) {
    EXPECT_EQ(decoder.ReadMetadata(file).keywords.size(), rounds + 1);
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(At("photos")), {}), 2 * std::ssize(files));
}

}  // namespace
}  // namespace akin::test
