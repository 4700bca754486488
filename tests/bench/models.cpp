// Indexing and launching beside an earlier release, with each choice of models.

#include <fmt/format.h>

#include <opencv2/core/utility.hpp>

#include "tests/bench/groups.h"
#include "tests/bench/measure.h"

namespace akin::bench {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// One release's command line, with models and a collection of its own.
class Release {
 public:
  Release(Workshop& workshop, const std::string& name, const fs::path& program, const Words& models,
          Words environment)
      : prefix_(std::move(environment)) {
    const std::string label = fmt::format("{}-{}-models", name, models.size());
    prefix_.insert(prefix_.begin(), {"env", "XDG_DATA_HOME=" + (workshop / label).string()});
    prefix_.append_range(Words{program, "--collection", workshop.Vacant(label + ".akin")});
    for (const std::string& model : models) Run(Command({"model", "install", model}));
  }

  Words Command(const Words& arguments) const {
    Words command = prefix_;
    command.append_range(arguments);
    return command;
  }

 private:
  Words prefix_;
};

void Compare(Workshop& workshop, const Words& models, const Words& environment) {
  const fs::path photos = models.empty() ? workshop.Photos() : workshop.Sample();
  const auto count =
      static_cast<double>(models.empty() ? workshop.PhotoFiles().size() : workshop.SampleSize());
  std::vector<Release> releases = {{workshop, "akin", CliProgram(), models, environment}};
  if (!workshop.Baseline().empty()) {
    releases.emplace_back(workshop, "baseline", workshop.Baseline(), models, environment);
  }
  const auto report = [&](const std::string& work, const auto& measure) {
    const std::string own = measure(releases.front());
    Report(work + (environment.empty() ? "" : ", limited to AVX2"), own,
           releases.size() > 1 ? measure(releases.back()) : "");
  };
  report(fmt::format("Index {} photos with the models [{}]", count, fmt::join(models, ", ")),
         [&](const Release& release) {
           const Usage usage = Run(release.Command({"index", photos}));
           return fmt::format("{:.1f} ms of CPU a photo; {:.0f} MB at peak",
                              1000 * usage.cpu_seconds / count, usage.peak_megabytes);
         });
  if (!std::ranges::contains(models, "words")) return;
  report("`akin-cli search --text` from launch to answer", [&](const Release& release) {
    const Usage usage = RunTypical(release.Command({"search", "--text", "a dog on a beach"}));
    return fmt::format("{:.2f} s; {:.0f} MB at peak", usage.seconds, usage.peak_megabytes);
  });
}

}  // namespace

void MeasureModels(Workshop& workshop) {
  for (const Words& models : {Words{}, Words{"subject"}, Words{"subject", "words"}}) {
    Compare(workshop, models, {});
    if (!models.empty() && cv::checkHardwareSupport(CV_CPU_AVX_512F)) {
      Compare(workshop, models, {"ONEDNN_MAX_CPU_ISA=AVX2", "OPENBLAS_CORETYPE=Haswell"});
    }
  }
}

}  // namespace akin::bench
