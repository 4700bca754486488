#include <fmt/core.h>

#include <random>

#include "core/search/search_index.h"
#include "core/store/query.h"
#include "tests/bench/workshop.h"

namespace akin::bench {

// Each new signature is an old one with a share of a random other mixed in.
void MultiplyCollection(const std::filesystem::path& source, int times,
                        const std::filesystem::path& target) {
  const SearchIndex index(source);
  const SignatureTable& table = index.Table();
  const Blocks blocks = index.Models().Layout();
  Collection collection(target, Collection::Open::kOrCreate);
  Execute(collection, "ATTACH ? AS source", source.string());
  for (const char* name : {"folders", "directories", "generations", "models"}) {
    Execute(collection, fmt::format("INSERT INTO {0} SELECT * FROM source.{0}", name));
  }
  Execute(collection, "UPDATE state SET revision = (SELECT revision FROM source.state)");
  const Generation generation = FindGeneration(collection, Completeness::kComplete).value();
  const std::int64_t span =
      *Query(collection, "SELECT max(id) FROM source.pictures").FirstInteger();
  std::mt19937 random(1);
  for (int copy = 0; copy < times; ++copy) {
    WriteTransaction transaction(collection);
    Execute(collection, "CREATE TEMP TABLE copies AS SELECT * FROM source.pictures");
    // The fingerprints put each copy after the one before, in the source's order.
    Execute(collection,
            "UPDATE copies SET id = id + ?1 * ?2, name = CAST(?1 || '-' || name AS BLOB), "
            "fingerprint = (fingerprint >> 8) + (?1 << 56)",
            copy, span);
    Execute(collection, "INSERT INTO pictures SELECT * FROM copies");
    Execute(collection, "DROP TABLE copies");
    for (TableRow row = 0; row < table.Size(); ++row) {
      const std::array<TableRow, 2> pair = {row, static_cast<TableRow>(random() % table.Size())};
      const Matrix values = table.Values(pair);
      Matrix mixed = values.row(0) + 0.6F * values.row(1);
      for (const FamilyBlock& block : blocks) NormaliseRows(block.Of(mixed));
      SaveSignature(collection, generation, {.id = table.Id(row) + copy * span}, table.Learned(),
                    PackSignature(kSignatureScale * mixed, table.Memberships().row(row),
                                  table.Regions(row).cast<float>()));
    }
    transaction.Commit();
  }
}

}  // namespace akin::bench
