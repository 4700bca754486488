#include "core/image/segmentation/agreement.h"

#include <cmath>
#include <map>
#include <utility>

namespace akin {
namespace {

// Of the groups into which a labelling puts the pixels.
struct GroupSums {
  double pairs = 0;    // Of pixels that share a group.
  double entropy = 0;  // In bits.
};

template <class Label>
GroupSums SumOverGroups(const std::map<Label, double>& areas, double total) {
  GroupSums sums;
  for (const auto& [label, area] : areas) {
    sums.pairs += area * (area - 1) / 2;
    sums.entropy -= area / total * std::log2(area / total);
  }
  return sums;
}

SegmentationAgreement AgreementWithOne(const cv::Mat1b& regions, const cv::Mat1i& truth) {
  CV_Assert(regions.size() == truth.size());
  std::map<int, double> region_areas;
  std::map<int, double> truth_areas;
  std::map<std::pair<int, int>, double> shared_areas;
  for (int y = 0; y < regions.rows; ++y) {
    for (int begin = 0, end = 0; begin < regions.cols; begin = end) {
      const std::pair<int, int> labels(regions(y, begin), truth(y, begin));
      while (end < regions.cols && regions(y, end) == labels.first &&
             truth(y, end) == labels.second) {
        ++end;
      }
      region_areas[labels.first] += end - begin;
      truth_areas[labels.second] += end - begin;
      shared_areas[labels] += end - begin;
    }
  }
  const auto total = static_cast<double>(regions.total());
  const GroupSums a = SumOverGroups(region_areas, total);
  const GroupSums b = SumOverGroups(truth_areas, total);
  const GroupSums both = SumOverGroups(shared_areas, total);
  const double disputed = a.pairs + b.pairs - 2 * both.pairs;
  return {total > 1 ? 1 - disputed / (total * (total - 1) / 2) : 1,
          2 * both.entropy - a.entropy - b.entropy};
}

}  // namespace

SegmentationAgreement MeasureAgreement(const cv::Mat1b& regions,
                                       std::span<const cv::Mat1i> truths) {
  SegmentationAgreement mean;
  const auto count = static_cast<double>(truths.size());
  for (const cv::Mat1i& truth : truths) {
    const SegmentationAgreement one = AgreementWithOne(regions, truth);
    mean.rand_index += one.rand_index / count;
    mean.variation_of_information += one.variation_of_information / count;
  }
  return mean;
}

}  // namespace akin
