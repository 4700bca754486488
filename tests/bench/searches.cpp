#include <fmt/core.h>

#include <numeric>

#include "core/base/parallel.h"
#include "core/evaluation/baselines.h"
#include "core/search/search_index.h"
#include "core/store/catalogue.h"
#include "core/store/saved_searches.h"
#include "tests/bench/groups.h"
#include "tests/bench/measure.h"
#include "tests/bench/requests.h"

namespace akin::bench {
namespace {

// A collection with forty searches of 41 marks.
class SearchBench {
 public:
  explicit SearchBench(const std::filesystem::path& file)
      : index_(file),
        searcher_(file),
        requests_(MarkedRequests(index_.Store(), searcher_, 40, 40)) {}

  void ReportRound(const std::string& baseline) const {
    Row("A round of 41 marks", fmt::format("{:.1f} ms", Time([](SearchRequest&) {})), baseline);
    Row("The first page", fmt::format("{:.1f} ms", Time(DropMarks)));
  }

  void ReportAgreement(std::size_t count) const {
    const Searcher exhaustive(index_.Store().File(), {.first_pass = {.enabled = false}});
    const auto agreement = [&](const std::vector<SearchRequest>& requests) {
      double sum = 0;
      for (const SearchRequest& request : std::span(requests).first(count)) {
        sum += Overlap(exhaustive.Search(request), searcher_.Search(request));
      }
      return 100 * sum / static_cast<double>(count);
    };
    std::vector<SearchRequest> first_pages = requests_;
    std::ranges::for_each(first_pages, DropMarks);
    Row("Top 50 shared with scoring every picture",
        fmt::format("{:.1f}% with 41 marks, {:.1f}% with none", agreement(requests_),
                    agreement(first_pages)));
  }

  void ReportVariants() const {
    const auto report = [&](const char* name, const std::function<void(SearchRequest&)>& change) {
      Row(name, fmt::format("{:.1f} ms", Time(change)));
    };
    report("A round with recommended features only", [](SearchRequest& request) {
      request.weighting.mode = Weighting::Mode::kRecommendedOnly;
    });
    report("A round of `combined-axes`",
           [](SearchRequest& request) { request.method = Method::kCombinedAxes; });
    report("A round as the window asks: 300 stacks", [](SearchRequest& request) {
      request.top = 300;
      request.fold = true;
    });
    report("A round with part of a picture",
           [](SearchRequest& request) { request.query[0].area = {0.25F, 0.25F, 0.5F, 0.5F}; });
    const auto prepared = searcher_.Prepare(requests_.front());
    Row("Explain a result",
        fmt::format("{:.1f} ms", MedianMilliseconds(requests_.size(), [&](std::size_t i) {
                      prepared->Explain(index_.Table().Id(i));
                    })));
    const std::vector<SearchRequest> long_ones = MarkedRequests(index_.Store(), searcher_, 9, 499);
    Row("A round of 500 marks",
        fmt::format("{:.0f} ms", MedianMilliseconds(long_ones.size(), [&](std::size_t i) {
                      searcher_.Search(long_ones[i]);
                    })));
  }

  std::string SvmBaseline() const {
    const SignatureTable& table = index_.Table();
    const Blocks blocks = index_.Weigh({}, table.Families());
    std::vector<TableRow> all(table.Size());
    std::iota(all.begin(), all.end(), 0);
    Matrix rows = Weighted(table.Values(all), blocks);
    const double time = MedianMilliseconds(5, [&](std::size_t i) {
      std::vector<TableRow> marked;
      for (const auto* set :
           {&requests_[i].query, &requests_[i].relevant, &requests_[i].irrelevant}) {
        for (const Example& example : *set) marked.push_back(*table.Find(*example.picture));
      }
      const auto svm = TrainSvm(rows(marked, Eigen::all), 1 + std::ssize(requests_[i].relevant));
      cv::Mat scores;
      cv::setNumThreads(ThreadCount());
      svm->predict(cv::Mat1f(rows.rows(), rows.cols(), rows.data()), scores,
                   cv::ml::StatModel::RAW_OUTPUT);
      cv::setNumThreads(0);
    });
    return fmt::format("`cv::ml::SVM`, all cores: {:.0f} ms", time);
  }

  std::string PassBaseline() const {
    const Matrix rows = Matrix::Ones(index_.Size(), 256);
    const Vector query = Vector::Random(256);
    Vector scores;
    const double time =
        MedianMilliseconds(5, [&](std::size_t) { scores.noalias() = rows * query; });
    return fmt::format("One float32 pass over 256 values, one thread: {:.0f} ms", time);
  }

 private:
  static void DropMarks(SearchRequest& request) { request = {.query = request.query}; }

  double Time(const std::function<void(SearchRequest&)>& change) const {
    std::vector<SearchRequest> requests = requests_;
    std::ranges::for_each(requests, change);
    return MedianMilliseconds(requests.size(),
                              [&](std::size_t i) { searcher_.Search(requests[i]); });
  }

  void Row(std::string_view work, std::string_view measured, std::string_view baseline = "") const {
    Report(fmt::format("{}, on {}", work, index_.Size()), measured, baseline);
  }

  SearchIndex index_;
  Searcher searcher_;
  std::vector<SearchRequest> requests_;
};

// Runs a saved search of 41 marks, whose query is a file from outside.
void ReportCommands(Workshop& workshop, const std::filesystem::path& file) {
  Collection collection(file);
  if (const auto old = FindSearch(collection, "marks")) DeleteSearch(collection, *old);
  SearchRequest request = MarkedRequests(collection, Searcher(file), 1, 40).front();
  request.relevant.push_back(request.query.front());
  request.query.clear();
  SaveSearch(collection, {.name = "marks", .history = {{request}}});
  const std::size_t count = CountPictures(collection);
  const auto report = [&](std::string_view work, const Usage& usage) {
    Report(fmt::format("{}, on {}", work, count),
           fmt::format("{:.2f} s; {:.0f} MB at peak", usage.seconds, usage.peak_megabytes));
  };
  report("`akin-cli search` from launch to answer: a saved search and an outside picture",
         RunTypical(Cli(file, {"search", workshop.Newcomers() / "0.jpg", "--saved", "marks"})));
  report("`akin-cli search` of 10,000 results, exported as CSV",
         Run(Cli(file, {"search", "--saved", "marks", "--top", "10000", "--csv",
                        workshop.Vacant("results.csv")})));
  report("`akin-cli recommend`", Run(Cli(file, {"recommend"})));
}

}  // namespace

void MeasureSmallSearches(Workshop& workshop) {
  const SearchBench bench(workshop.Small());
  bench.ReportRound(bench.SvmBaseline());
  bench.ReportAgreement(40);
}

void MeasureLargeSearches(Workshop& workshop) {
  {
    const SearchBench bench(workshop.Large());
    bench.ReportRound(bench.SvmBaseline());
    bench.ReportAgreement(40);
    bench.ReportVariants();
  }
  ReportCommands(workshop, workshop.Large());
}

void MeasureHugeSearches(Workshop& workshop) {
  const std::filesystem::path huge = workshop.Multiplied(workshop.Large(), 10);
  {
    const SearchBench bench(huge);
    bench.ReportRound(bench.PassBaseline());
    bench.ReportAgreement(10);
  }
  ReportCommands(workshop, huge);
}

}  // namespace akin::bench
