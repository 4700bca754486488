#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/image/decoder.h"
#include "core/image/sidecars.h"
#include "tests/core/image/variants.h"
#include "tests/support/exiftool.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

class ReadingMetadata : public testing::Test {
 protected:
  ReadingMetadata() { WriteJpeg(photo, SyntheticPicture(1)); }

  Metadata ReadAfter(const std::vector<std::string>& tags) {
    ExifTool(photo, tags);
    return decoder.ReadMetadata(photo);
  }

  void WriteSidecar(const char* name, const std::string& properties) {
    WriteFile(
        scratch / name,
        "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF "
        "xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><rdf:Description "
        "xmlns:dc='http://purl.org/dc/elements/1.1/' xmlns:lr='http://ns.adobe.com/lightroom/1.0/' "
        "xmlns:darktable='http://darktable.sf.net/' xmlns:xap='http://ns.adobe.com/xap/1.0/'>" +
            properties + "</rdf:Description></rdf:RDF></x:xmpmeta>");
  }

  ScratchFolder scratch;
  const fs::path photo = scratch / "photo.jpg";
  Decoder decoder;
};

void ExpectCameraFields(const Metadata& read) {
  EXPECT_EQ(read.camera, "OLYMPUS E-P3");
  EXPECT_EQ(read.lens, "17mm F1.8");
  EXPECT_EQ(read.exposure_seconds, 1.0 / 250);
  EXPECT_EQ(read.f_number, 2.8);
  EXPECT_EQ(read.focal_length_mm, 17);
  EXPECT_EQ(read.iso, 400);
  EXPECT_NEAR(read.position.value_or(GpsPosition()).latitude, -33.8568, 1e-6);
  EXPECT_NEAR(read.position.value_or(GpsPosition()).longitude, -70.2153, 1e-6);
}

std::vector<std::string> CameraTags(const std::string& group) {
  std::vector<std::string> tags;
  for (const char* tag : {"Make=OLYMPUS IMAGING CORP.", "Model=E-P3  ", "LensModel=17mm F1.8",
                          "ExposureTime=1/250", "FNumber=2.8", "FocalLength=17", "ISO=400",
                          "GPSLatitude*=-33.8568", "GPSLongitude*=-70.2153"}) {
    tags.push_back('-' + group + ':' + tag);
  }
  return tags;
}

TEST_F(ReadingMetadata, EveryContainerGivesItsExifAndXmp) {
  std::vector<std::string> tags = CameraTags("EXIF");
  tags.insert(tags.end(), {"-m", "-EXIF:DateTimeOriginal=2015:06:07 08:09:10", "-XMP:Subject=Küste",
                           "-XMP:Subject=海", "-XMP:Rating=4", "-XMP:Label=Red",
                           "-XMP:Description=Отлив", "-XMP:Title=Tide"});
  for (const char* name : {"a.jpg", "a.png", "a.webp", "a.tif", "a.jxl", "a.jp2", "a.avif"}) {
    SCOPED_TRACE(name);
    // Newer libvips gives JPEG XL a compressed EXIF block, which ExifTool cannot replace.
    const std::string options = name == std::string("a.jxl") ? "[strip]" : "";
    if (!SaveIfAble(ToVips(SyntheticPicture(1)), scratch / (name + options))) continue;
    ExifTool(scratch / name, tags);
    const Metadata read = decoder.Decode(scratch / name, 9).metadata;
    EXPECT_EQ(decoder.ReadMetadata(scratch / name), read);
    ExpectCameraFields(read);
    EXPECT_EQ(read.taken.value_or(DateTaken()).time.time_since_epoch().count(), 1433664550);
    EXPECT_THAT(read.keywords, ElementsAre("Küste", "海"));
    EXPECT_EQ(read.rating, 4);
    EXPECT_EQ(read.colour_label, "Red");
    EXPECT_EQ(read.caption, "Отлив");
    EXPECT_EQ(read.title, "Tide");
  }
}

TEST_F(ReadingMetadata, ABigTiffGivesItsXmp) {
  WriteSidecar("packet", "<xap:Rating>2</xap:Rating>");
  const std::string packet = ReadFile(scratch / "packet");
  vips::VImage image = ToVips(SyntheticPicture(1));
  vips_image_set_blob_copy(image.get_image(), VIPS_META_XMP_NAME, packet.data(), packet.size());
  image.write_to_file((scratch / "a.tif[bigtiff]").c_str());
  EXPECT_EQ(decoder.ReadMetadata(scratch / "a.tif").rating, 2);
}

TEST_F(ReadingMetadata, EitherFormOfSidecarGivesTheCamerasFields) {
  for (const char* name : {"photo.jpg.xmp", "photo.xmp", "photo.XMP"}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(decoder.ReadMetadata(photo), Metadata());
    ExifTool(scratch / name, CameraTags("XMP"));
    ExpectCameraFields(decoder.ReadMetadata(photo));
    fs::remove(scratch / name);
  }
}

TEST_F(ReadingMetadata, IptcIsReadInEitherEncoding) {
  for (const char* encoding : {"-IPTC:CodedCharacterSet=", "-IPTC:CodedCharacterSet=UTF8"}) {
    const Metadata read = ReadAfter(
        {encoding, "-IPTC:Keywords=Küste", "-IPTC:Keywords=Möwe", "-IPTC:Caption-Abstract=Café"});
    EXPECT_THAT(read.keywords, ElementsAre("Küste", "Möwe"));
    EXPECT_EQ(read.caption, "Café");
  }
}

TEST_F(ReadingMetadata, WindowsTagsCountAndACamerasPlaceholderIsNoCaption) {
  const Metadata read = ReadAfter({"-EXIF:XPKeywords=Küste; 海", "-EXIF:Rating=3",
                                   "-EXIF:ImageDescription=OLYMPUS DIGITAL CAMERA   "});
  EXPECT_THAT(read.keywords, ElementsAre("Küste", "海"));
  EXPECT_EQ(read.rating, 3);
  EXPECT_EQ(read.caption, "");
  EXPECT_EQ(ReadAfter({"-charset", "exif=latin", "-EXIF:ImageDescription=Café"}).caption, "Café");
}

TEST_F(ReadingMetadata, KeywordsKeepTheirHierarchyAndComeOnce) {
  EXPECT_THAT(
      ReadAfter({"-XMP:HierarchicalSubject=Places|France|Paris",
                 "-XMP:HierarchicalSubject=Places|France", "-XMP:HierarchicalSubject=Bands|AC/DC",
                 "-XMP:TagsList=Bands/AC/DC", "-XMP:TagsList=Birds/Gull", "-XMP:Subject=Paris",
                 "-XMP:Subject=Places", "-XMP:Subject=AC/DC", "-XMP:Subject=sunset, red",
                 "-IPTC:Keywords=Gull", "-IPTC:Keywords=old"})
          .keywords,
      ElementsAre("Bands|AC/DC", "Birds|Gull", "Places|France|Paris", "old", "sunset, red"));
}

TEST_F(ReadingMetadata, ASidecarOverridesWhatItStatesAndNoMore) {
  ExifTool(photo, {"-XMP:Subject=inside", "-XMP:Rating=5", "-XMP:Description=Kept"});
  WriteSidecar("photo.xmp", "<xap:Rating>0</xap:Rating>");
  const Metadata read = decoder.ReadMetadata(photo);
  EXPECT_EQ(read.rating, 0);
  EXPECT_EQ(read.caption, "Kept");
  EXPECT_THAT(read.keywords, ElementsAre("inside"));
  WriteSidecar("photo.xmp", "<dc:subject><rdf:Bag/></dc:subject>");
  EXPECT_THAT(decoder.ReadMetadata(photo).keywords, IsEmpty());
}

TEST_F(ReadingMetadata, OfTwoSidecarsTheLaterWinsAndBothGiveKeywords) {
  WriteSidecar(
      "photo.xmp",
      "<xap:Rating>1</xap:Rating><dc:subject><rdf:Bag><rdf:li>one</rdf:li></rdf:Bag></dc:subject>");
  WriteSidecar("photo.jpg.xmp",
               "<xap:Rating>-1</xap:Rating><darktable:colorlabels><rdf:Seq><rdf:li>2</rdf:li></"
               "rdf:Seq></darktable:colorlabels>"
               "<dc:subject><rdf:Bag><rdf:li>darktable</rdf:li><rdf:li>exported</"
               "rdf:li><rdf:li>two</rdf:li></rdf:Bag></dc:subject>"
               "<lr:hierarchicalSubject><rdf:Bag><rdf:li>darktable|exported</rdf:li></rdf:Bag></"
               "lr:hierarchicalSubject>");
  const auto time = fs::last_write_time(scratch / "photo.jpg.xmp");
  for (const int hours : {-1, 1}) {
    fs::last_write_time(scratch / "photo.xmp", time + std::chrono::hours(hours));
    const Metadata read = decoder.ReadMetadata(photo);
    EXPECT_EQ(read.rating, hours);
    EXPECT_EQ(read.colour_label, "Green");
    EXPECT_THAT(read.keywords, ElementsAre("one", "two"));
  }
}

TEST_F(ReadingMetadata, DamagedSidecarsCostNothingElse) {
  ExifTool(photo, {"-XMP:Subject=inside"});
  WriteFile(scratch / "photo.jpg.xmp", "<x:xmpmeta><rdf:RDF>");
  WriteFile(scratch / "photo.jpg.json", std::string(500'000, '[') + std::string(500'000, ']'));
  fs::create_directory(scratch / "photo.xmp");
  EXPECT_EQ(decoder.Decode(photo, 9).metadata, Metadata{.keywords = {"inside"}});
}

// A face is painted into the stored picture, and must lie in its box once both are upright.
TEST_F(ReadingMetadata, AFaceIsTurnedWithItsPicture) {
  cv::Mat3b pixels(100, 200, cv::Vec3b());
  pixels({20, 20, 40, 30}).setTo(cv::Scalar::all(255));
  WriteJpeg(photo, pixels);
  for (int orientation = 1; orientation <= 8; ++orientation) {
    SCOPED_TRACE(orientation);
    ExifTool(photo,
             {"-Orientation#=" + std::to_string(orientation),
              orientation % 2 == 0 ? "-RegionInfo="
                                   : "-RegionInfo={RegionList=[{Name=Zoë,Type=Face,Area={X=0.2,Y=0."
                                     "35,W=0.2,H=0.3}},{Name=Spot,Type=Focus}]}",
              "-RegionInfoMP={Regions=[{PersonDisplayName=Zoë,Rectangle=0.1|, 0.2|, 0.2|, 0.3}]}",
              "-PersonInImage=Yan"});
    const DecodedPicture picture = decoder.Decode(photo, 200);
    ASSERT_EQ(picture.metadata.people.size(), 2);
    EXPECT_EQ(picture.metadata.people[0].name, "Zoë");
    EXPECT_EQ(picture.metadata.people[1], Person{"Yan"});
    const Area face = picture.metadata.people[0].face.value();
    const auto [width, height] = picture.size;
    const cv::Rect2i box =
        cv::Rect2d(face.x * width, face.y * height, face.width * width, face.height * height);
    EXPECT_EQ(box.area(), 40 * 30);
    EXPECT_GT(cv::mean(picture.pixels(box))[0], 245);
  }
}

TEST_F(ReadingMetadata, TakeoutGivesCaptionPeopleAndPlace) {
  WriteFile(
      scratch / "photo.jpg.json",
      R"({"description": "Tide", "photoTakenTime": {"timestamp": "1"}, "people": [{"name": "Yan"}],
                "geoData": {"latitude": 0.0, "longitude": 0.0}, "geoDataExif": {"latitude": 1.5, "longitude": -2}})");
  const Metadata read = decoder.ReadMetadata(photo);
  EXPECT_EQ(read.caption, "Tide");
  EXPECT_THAT(read.people, ElementsAre(Person{"Yan"}));
  EXPECT_EQ(read.position, (GpsPosition{1.5, -2}));
}

TEST(PossibleSidecars, FollowTakeoutsClippingNumbersAndEditedCopies) {
  const std::string long_name(44, 'a');
  for (const auto& [picture, json] : std::vector<std::pair<std::string, std::string>>{
           {"PXL_20240817_202602411.PORTRAIT.jpg",
            "PXL_20240817_202602411.PORTRAIT.jpg.supplement.json"},
           {"IMG_1(2).jpg", "IMG_1.jpg.supplemental-metadata(2).json"},
           {"IMG_1(2).jpg", "IMG_1(2).jpg.json"},
           {"IMG_1-edited.jpg", "IMG_1.jpg.json"},
           {long_name + "ééé.jpg", long_name + "éé.json"}}) {
    EXPECT_THAT(PossibleSidecars(picture),
                testing::Contains(SidecarName{json, SidecarName::Kind::kTakeout}));
  }
}

}  // namespace
}  // namespace akin::test
