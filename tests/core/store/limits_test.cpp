#include "core/base/limited_input.h"
#include "core/store/backup.h"
#include "core/store/label_csv.h"
#include "core/store/labels.h"
#include "core/store/search_json.h"
#include "tests/support/library.h"
#include "tests/support/mutation.h"

namespace akin::test {
namespace {

using nlohmann::json;
using Limits = Library;

TEST_F(Limits, JsonIsMeasuredOutsideItsStrings) {
  const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_TRUE(ParseJsonUpTo(nested(32), 100).is_array());
  EXPECT_THAT(ErrorOf([&] { ParseJsonUpTo(nested(33), 100); }), HasSubstr("32 deep"));
  EXPECT_EQ(ParseJsonUpTo(json{"\\", "\"" + nested(40) + ",,"}.dump(), 2).size(), 2);
  EXPECT_THAT(ErrorOf([] { ParseJsonUpTo("[1, 2, 3]", 2); }), HasSubstr("more than 2 values"));
}

TEST_F(Limits, LargeFilesAreRefused) {
  WriteFile(At("large"), "");
  fs::resize_file(At("large"), (512 << 20) + 1);
  EXPECT_THAT(ErrorOf([&] { BackupFile{At("large")}; }), HasSubstr("not an Akin backup"));
  EXPECT_THAT(ErrorOf([&] { ReadLabels(collection, LabelSource::kCsv, At("large")); }),
              HasSubstr("256 MB"));
  EXPECT_THAT(ErrorOf([] { ParseLabelCsv(std::string(2'000'001, '\n')); }), HasSubstr("lines"));
}

TEST_F(Limits, ABackupMayHaveAnyNumberOfEntriesButEachIsLimited) {
  const auto import_with = [&](const std::string& section) {
    std::string backup = DumpBackup(MakeBackup(collection, BackupKind::kExported));
    WriteFile(At("backup"), backup.insert(backup.rfind('}'), "," + section));
    return ErrorOf([&] { ImportBackup(collection, At("backup")); });
  };
  std::string values;
  for (int i = 0; i < 4'000'000; ++i) values += "1,";
  EXPECT_EQ(import_with(R"("x": [)" + values + "1]"), "No error.");
  EXPECT_THAT(import_with(R"("tags": {"1": [)" + values + "1]}"), HasSubstr("4000000 values"));
  EXPECT_THAT(import_with(R"("x": )" + std::string(40, '[')), HasSubstr("32 deep"));
  EXPECT_THAT(import_with(R"("x": [")" + std::string(192 << 20, 'x')), HasSubstr("192 MB"));
}

TEST_F(Limits, ABackupsEntriesAreThoseOfTheWholeDocument) {
  const json document = {{"akin_backup", 1},
                         {"a", {{"k\":,}", {{"x", "]\\"}}}, {"", 2}}},
                         {"empty", json::object()},
                         {"list", {"a,b", json::array({1, {2}}), nullptr}}};
  for (const int indent : {-1, 2}) {
    WriteFile(At("backup"), "\xEF\xBB\xBF" + document.dump(indent));
    const BackupFile backup(At("backup"));
    json read = {{"akin_backup", 1}, {"empty", json::object()}};
    for (const char* section : {"list", "missing", "empty", "a"}) {
      backup.ForEach(section, [&](const std::string& key, const json& entry) {
        document[section].is_array() ? read[section].push_back(entry)
                                     : void(read[section][key] = entry);
      });
    }
    EXPECT_EQ(read, document);
  }
}

TEST_F(Limits, AHistoryThatWouldFillTheMemoryLosesOnlyUndoSteps) {
  const Example outside{.thumbnail = Bytes(1 << 20, 7)};
  json history = HistoryToJson({.history = {{{.query = std::vector(50, outside)}}}});
  for (int i = 1; i < 1000; ++i) history["steps"].push_back({{"round", i}});
  history["position"] = 999;
  const SavedSearch search = HistoryFromJson(history);
  EXPECT_EQ(search.history.size(), 2);
  EXPECT_EQ(search.history.at(search.position).round, 999);
  EXPECT_EQ(search.Request().query.size(), 50);
  history["steps"].push_back(json::object());
  EXPECT_THAT(ErrorOf([&] { HistoryFromJson(history); }), HasSubstr("1000 steps"));
}

TEST_F(Limits, MutatedLabelFilesGiveRowsOrAnError) {
  std::mt19937 random(1);
  int read = 0;
  for (int round = 0; round < 3000; ++round) {
    const std::string text = Mutated(
        "sep=;\r\nnote;path;label\r\nx;\"a;1.jpg\";sea\r\n;b/2.png;\"\"\"sky\"\r\n", random);
    try {
      EXPECT_THAT(ParseLabelCsv(text), testing::Not(IsEmpty())) << text;
      ++read;
    } catch (const Error&) {
      continue;
    }
  }
  EXPECT_THAT(read, testing::AllOf(testing::Gt(300), testing::Lt(3000)));
}

// What is accepted must also be readable afterwards, or it would damage the collection.
TEST_F(Limits, MutatedBackupsAreImportedWholeOrNotAtAll) {
  WritePictures(At("p"), 2);
  Update({"p"});
  const SearchRequest request{
      .query = {{.words = "sea"}, {.thumbnail = {1, 2}, .origin = "/a.jpg"}},
      .relevant = {{.picture = Id("p/0.jpg"), .area = Area{0, 0, 0.5, 0.5}}, {Id("p/1.jpg")}},
      .weighting = {Weighting::Mode::kCustom, {{"lbp", 1}}}};
  SaveSearch(collection, {.name = "s", .history = {{}, {request}}, .position = 1});
  const json backup = MakeBackup(collection, BackupKind::kAutomatic);
  std::mt19937 random(1);
  int imported = 0;
  for (int round = 0; round < 1500; ++round) {
    const std::string text =
        round % 3 == 0 ? Mutated(backup.dump(), random) : WithOddValue(backup, random).dump();
    WriteFile(At("backup.json"), text);
    const WriteTransaction undone(collection);
    if (ErrorOf([&] { ImportBackup(collection, At("backup.json")); }) == "No error.") {
      ++imported;
      EXPECT_NO_THROW(MakeBackup(collection, BackupKind::kExported)) << text;
    } else {
      EXPECT_EQ(MakeBackup(collection, BackupKind::kAutomatic), backup) << text;
    }
  }
  EXPECT_THAT(imported, testing::AllOf(testing::Gt(100), testing::Lt(1400)));
}

}  // namespace
}  // namespace akin::test
