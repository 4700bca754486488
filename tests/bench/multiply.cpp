#include <fmt/core.h>

#include <random>

#include "core/search/search_index.h"
#include "core/store/checksum.h"
#include "core/store/query.h"
#include "tests/bench/workshop.h"

namespace akin::bench {

// Each new signature is an old one with a share of a random other mixed in, and some of that one's
// places.
void MultiplyCollection(const std::filesystem::path& source, int times,
                        const std::filesystem::path& target) {
  const SearchIndex index(source);
  const SignatureTable& table = index.Table();
  const Blocks blocks = table.Layout();
  Collection collection(target, Collection::Open::kOrCreate);
  Execute(collection, "ATTACH ? AS source", source.string());
  for (const char* name : {"folders", "directories", "segments", "models"}) {
    Execute(collection, fmt::format("INSERT INTO {0} SELECT * FROM source.{0}", name));
  }
  Execute(collection, "UPDATE state SET revision = (SELECT revision FROM source.state)");
  Execute(collection,
          "UPDATE index_state SET (revision, recommendation) = (SELECT * FROM source.index_state)");
  const Segments segments = LoadSegments(collection, Publication::kPublished);
  const std::int64_t span =
      *Query(collection, "SELECT max(id) FROM source.pictures").FirstInteger();
  std::mt19937 random(1);
  for (int copy = 0; copy < times; ++copy) {
    WriteTransaction transaction(collection);
    Execute(collection, "CREATE TEMP TABLE copies AS SELECT * FROM source.files");
    Execute(collection,
            "UPDATE copies SET id = id + ?1 * ?2, name = CAST(?1 || '-' || name AS BLOB)", copy,
            span);
    Execute(collection, "INSERT INTO files SELECT * FROM copies");
    Execute(collection, "DROP TABLE copies");
    // The fingerprints put each copy after the one before, in the source's order.
    Execute(collection,
            "INSERT INTO pictures SELECT id + ?1 * ?2, file + ?1 * ?2, (fingerprint >> 12) + (?1 "
            "<< 52), "
            "width, height, revision FROM source.pictures",
            copy, span);
    SignatureWriter writer(collection);
    Query stored(collection,
                 "SELECT data FROM source.signatures WHERE picture = ? AND segment = ?");
    for (TableRow row = 0; row < table.Size(); ++row) {
      const std::array<TableRow, 2> pair = {row, static_cast<TableRow>(random() % table.Size())};
      const Matrix values = table.Values(pair);
      const Matrix mixed = values.row(0) + 0.6F * values.row(1);
      for (const FamilyBlock& block : blocks) {
        const IndexSegment& segment = segments.at(block.family);
        if (!stored.Restart(table.Id(row), segment.id).Next()) continue;
        Bytes signature;
        AppendRounded(signature, kSignatureScale * block.Of(mixed).normalized());
        const std::span rest = WithoutChecksum(stored.View(0)).subspan(block.size);
        signature.insert(signature.end(), rest.begin(), rest.end());
        if (rest.empty()) {  // There are no features to make a model's places from.
          Rows<std::int8_t> places = table.Local(row, block.family);
          const Rows<std::int8_t> others = table.Local(pair[1], block.family);
          for (Eigen::Index i = 0; i + 1 < places.rows(); ++i) {
            if (random() % 3 == 0) places.row(i) = others.row(random() % others.rows());
          }
          signature.append_range(std::span(places.data(), places.size()));
        }
        writer.Write(table.Id(row) + copy * span, segment, WithChecksum(signature));
      }
    }
    stored.Restart();
    transaction.Commit();
  }
}

}  // namespace akin::bench
