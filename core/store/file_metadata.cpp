#include "core/store/file_metadata.h"

#include "core/platform/process.h"
#include "core/store/query.h"

namespace akin {
namespace {

void InsertMetadataRows(Collection& collection, std::int64_t file, const Metadata& metadata) {
  const std::optional<GpsPosition>& position = metadata.position;
  Execute(collection, "INSERT INTO metadata VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", file,
          metadata.rating, metadata.colour_label, metadata.title, metadata.caption, metadata.camera,
          metadata.lens, metadata.exposure_seconds, metadata.f_number, metadata.focal_length_mm,
          metadata.iso, position ? std::optional(position->latitude) : std::nullopt,
          position ? std::optional(position->longitude) : std::nullopt);
  Query add_keyword(collection, "INSERT INTO file_keywords VALUES (?, ?)");
  for (const std::string& keyword : metadata.keywords) add_keyword.Restart(file, keyword).Run();
  for (const auto& [name, face] : metadata.people) {
    if (face) {
      Execute(collection, "INSERT INTO file_people VALUES (?, ?, ?, ?, ?, ?)", file, name, face->x,
              face->y, face->width, face->height);
    } else {
      Execute(collection, "INSERT INTO file_people (file, name) VALUES (?, ?)", file, name);
    }
  }
}

Metadata ReadMetadataRows(const Collection& collection, std::int64_t file) {
  Query row(
      collection,
      "SELECT rating, colour_label, title, caption, camera, lens, exposure_seconds, f_number, "
      "focal_length_mm, iso, latitude, longitude FROM metadata WHERE file = ?",
      file);
  if (!row.Next()) return {};
  Metadata metadata{.rating = row.Real(0),
                    .colour_label = row.Text(1),
                    .title = row.Text(2),
                    .caption = row.Text(3),
                    .camera = row.Text(4),
                    .lens = row.Text(5),
                    .exposure_seconds = row.Real(6),
                    .f_number = row.Real(7),
                    .focal_length_mm = row.Real(8),
                    .iso = row.Real(9)};
  if (const auto latitude = row.Real(10)) metadata.position = {*latitude, row.Real(11).value_or(0)};
  Query keywords(collection, "SELECT keyword FROM file_keywords WHERE file = ? ORDER BY 1", file);
  while (keywords.Next()) metadata.keywords.push_back(keywords.Text(0));
  Query people(collection,
               "SELECT name, x, y, width, height FROM file_people WHERE file = ? ORDER BY rowid",
               file);
  while (people.Next()) {
    Person& person = metadata.people.emplace_back(Person{people.Text(0)});
    const auto side = [&](int column) -> float { return people.Real(column).value_or(0); };
    if (people.Real(1)) person.face = {side(1), side(2), side(3), side(4)};
  }
  return metadata;
}

}  // namespace

Metadata LoadFileMetadata(const Collection& collection, PictureId picture) {
  Query row(collection,
            "SELECT file, dated, taken, date_precision FROM located_pictures WHERE id = ?",
            picture);
  if (!row.Next()) return {};
  Metadata metadata = ReadMetadataRows(collection, row.Integer(0));
  if (row.Integer(1) != 0) {
    metadata.taken = {std::chrono::local_seconds(std::chrono::seconds(row.Integer(2))),
                      static_cast<DateTaken::Precision>(row.Integer(3))};
  }
  return metadata;
}

void StoreFileMetadata(Collection& collection, PictureId picture, const Metadata& metadata,
                       std::uint64_t stamp) {
  Query row(collection,
            "SELECT file, dated, taken, modified FROM pictures JOIN files ON files.id = file WHERE "
            "pictures.id = ?",
            picture);
  if (!row.Next()) return;
  const std::int64_t file = row.Integer(0);
  const std::int64_t undated =
      row.Integer(1) != 0 ? ToLocalSeconds(row.Integer(3) / 1'000'000'000) : row.Integer(2);
  const DateTaken date =
      metadata.taken.value_or(DateTaken{std::chrono::local_seconds(std::chrono::seconds(undated))});
  Execute(
      collection,
      "UPDATE files SET taken = ?, dated = ?, date_precision = ?, metadata_stamp = ? WHERE id = ?",
      date.time.time_since_epoch().count(), metadata.taken.has_value(),
      static_cast<int>(date.precision), stamp, file);
  Execute(collection, "DELETE FROM metadata WHERE file = ?", file);
  if (metadata != Metadata{.taken = metadata.taken}) InsertMetadataRows(collection, file, metadata);
}

}  // namespace akin
