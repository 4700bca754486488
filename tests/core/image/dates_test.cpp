#include <fmt/chrono.h>
#include <gtest/gtest.h>

#include "core/image/decoder.h"
#include "tests/core/image/tiff_writer.h"
#include "tests/support/exiftool.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"
#include "tests/support/scoped_variable.h"

namespace akin::test {
namespace {

class Dates : public testing::Test {
 protected:
  // As far as it is known: "1993-08" for August 1993.
  std::string DateOf(const std::string& name) {
    const std::optional<DateTaken> date = decoder.ReadMetadata(scratch / name).taken;
    if (!date) return "none";
    const std::array lengths = {4, 7, 10, 19};
    return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(date->time.time_since_epoch().count()))
        .substr(0, lengths[static_cast<int>(date->precision)]);
  }

  using Cases = std::vector<std::pair<std::string, std::string>>;

  const ScopedVariable zone{"TZ", "EAST-2"};
  const std::string jpeg = EncodeJpeg(SyntheticPicture(1));
  ScratchFolder scratch;
  Decoder decoder;
};

TEST_F(Dates, EachSourceGivesWayToABetterOne) {
  const std::string name = "IMG_20020202_020202.jpg";
  WriteFile(scratch / "a.jpg", jpeg);
  ExifTool(scratch / "a.jpg", {"-EXIF:ModifyDate=2001:01:01 01:01:01"});
  EXPECT_EQ(DateOf("a.jpg"), "2001-01-01 01:01:01");
  std::filesystem::rename(scratch / "a.jpg", scratch / name);
  EXPECT_EQ(DateOf(name), "2002-02-02 02:02:02");
  WriteFile(scratch / (name + ".supplemental-metadata.json"),
            R"({"photoTakenTime": {"timestamp": "1433664550"}})");
  EXPECT_EQ(DateOf(name), "2015-06-07 10:09:10");
  const auto after = [&](const std::string& file, const std::vector<std::string>& tags) {
    ExifTool(scratch / file, tags);
    return DateOf(name);
  };
  EXPECT_EQ(after(name, {"-XMP-dc:Date=2003:03"}), "2003-03");
  EXPECT_EQ(after(name, {"-EXIF:CreateDate=2004:04:04 04:04:04"}), "2004-04-04 04:04:04");
  EXPECT_EQ(after(name, {"-IPTC:DateCreated=2005:05:05"}), "2005-05-05");
  EXPECT_EQ(after(name, {"-IPTC:TimeCreated=05:05:05+09:00"}), "2005-05-05 05:05:05");
  EXPECT_EQ(after(name, {"-XMP:DateCreated=2006:06:06 06:06:06-07:00"}), "2006-06-06 06:06:06");
  EXPECT_EQ(after(name, {"-EXIF:DateTimeOriginal=2007:07:07 07:07:07"}), "2007-07-07 07:07:07");
  EXPECT_EQ(after(name + ".xmp", {"-XMP:CreateDate=2020:01:01 00:00:00"}), "2007-07-07 07:07:07");
  EXPECT_EQ(after(name + ".xmp", {"-XMP:DateTimeOriginal=1938:08"}), "1938-08");
}

TEST_F(Dates, PartialOnesCountAsFarAsTheyGo) {
  for (const auto& [written, expected] : Cases{{"1993:08:00 00:00:00", "1993-08"},
                                               {"1985:06:15   :  :  ", "1985-06-15"},
                                               {"1950:  :     :  :  ", "1950"},
                                               {"1950:00:00 00:00:00", "1950"},
                                               {"2003/4/5 6:07:08", "2003-04-05 06:07:08"},
                                               {"2003-04-05T06:07", "2003-04-05 06:07:00"},
                                               {"2003:02:30 01:02:03", "2003-02"},
                                               {"0000:00:00 00:00:00", "none"},
                                               {"    :  :     :  :  ", "none"}}) {
    TiffWriter tiff;
    const auto exif = TiffWriter::Long(tiff.AddDirectory({{0x9003, TiffWriter::Text(written)}}));
    WriteFile(scratch / "a.jpg", WithExif(jpeg, tiff.Finish({{0x8769, exif}})));
    EXPECT_EQ(DateOf("a.jpg"), expected) << written;
  }
}

TEST_F(Dates, AreFoundInNamesButNotInSerialNumbers) {
  for (const auto& [name, expected] :
       Cases{{"IMG-20150607-WA0007.jpg", "2015-06-07"},
             {"2015-06-07 Beach.jpg", "2015-06-07"},
             {"PXL_20150607_080910123.MP.jpg", "2015-06-07 08:09:10"},
             {"IMG20150607080910.jpg", "2015-06-07 08:09:10"},
             {"Screenshot_2015-06-07-08-09-10-123_app.jpg", "2015-06-07 08:09:10"},
             {"Screenshot from 2015-06-07 08-09-10.png", "2015-06-07 08:09:10"},
             {"Screenshot 2015-06-07 080910.png", "2015-06-07 08:09:10"},
             {"Screenshot 2015-06-07 at 8.09.10\u202FPM.png", "2015-06-07 20:09:10"},
             {"Screen Shot 2015-06-07 at 12.09.10 AM.png", "2015-06-07 00:09:10"},
             {"Bildschirmfoto 2015-06-07 um 08.09.10.png", "2015-06-07 08:09:10"},
             {"FB_IMG_1433664550123.jpg", "2015-06-07 10:09:10"},
             {"000020150607.jpg", "none"},
             {"2015060712_0f3a5c7e9b_o.jpg", "none"},
             {"f20150607ac3.jpg", "none"},
             {"DSC_20151399.jpg", "none"},
             {"20990101.jpg", "none"}}) {
    WriteFile(scratch / name, jpeg);
    EXPECT_EQ(DateOf(name), expected) << name;
  }
}

}  // namespace
}  // namespace akin::test
