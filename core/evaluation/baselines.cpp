#include "core/evaluation/baselines.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace akin {

using Eigen::Index;

std::vector<std::size_t> RelevantWithQuery(const MarkedItems& marks) {
  std::vector<std::size_t> items = marks.relevant;
  items.push_back(marks.query);
  return items;
}

RankedItems BestUnmarked(RowVector scores, const MarkedItems& marks, std::size_t count) {
  constexpr float kLast = -std::numeric_limits<float>::infinity();
  scores(std::span<const std::size_t>(RelevantWithQuery(marks))).setConstant(kLast);
  scores(std::span(marks.irrelevant)).setConstant(kLast);
  std::vector<std::size_t> items(scores.size());
  std::iota(items.begin(), items.end(), 0);
  count = std::min(count, items.size() - 1 - marks.relevant.size() - marks.irrelevant.size());
  std::ranges::partial_sort(items, items.begin() + count, std::greater(),
                            [&](std::size_t item) { return scores[item]; });
  items.resize(count);
  return {items};
}

Ranker Rocchio(const Matrix& rows, Ranker first_page) {
  return [&rows, first_page = std::move(first_page)](const MarkedItems& marks, std::size_t count) {
    if (first_page && marks.relevant.empty() && marks.irrelevant.empty()) {
      return first_page(marks, count);
    }
    RowVector query =
        rows(std::span<const std::size_t>(RelevantWithQuery(marks)), Eigen::all).colwise().mean();
    if (!marks.irrelevant.empty()) {
      query -= 0.5F * rows(std::span(marks.irrelevant), Eigen::all).colwise().mean();
    }
    return BestUnmarked(DotProducts(query, rows), marks, count);
  };
}

cv::Ptr<cv::ml::SVM> TrainSvm(Matrix marks, Index relevant) {
  cv::Mat1i labels(marks.rows(), 1, 1);
  labels.rowRange(0, relevant) = 0;  // OpenCV's decision value is positive for the lower label.
  cv::Ptr<cv::ml::SVM> svm = cv::ml::SVM::create();
  svm->setKernel(cv::ml::SVM::RBF);
  svm->setGamma(1.5);
  svm->setC(10);
  svm->train(cv::Mat1f(marks.rows(), marks.cols(), marks.data()), cv::ml::ROW_SAMPLE, labels);
  return svm;
}

Ranker Svm(const Matrix& rows, Ranker first_page) {
  const RowVector lengths = rows.rowwise().squaredNorm();
  return [&rows, lengths, rocchio = Rocchio(rows, std::move(first_page))](const MarkedItems& marks,
                                                                          std::size_t count) {
    if (marks.irrelevant.empty()) return rocchio(marks, count);
    std::vector<std::size_t> marked = RelevantWithQuery(marks);
    marked.insert(marked.end(), marks.irrelevant.begin(), marks.irrelevant.end());
    const auto svm = TrainSvm(rows(std::span(marked), Eigen::all), std::ssize(marks.relevant) + 1);

    // The same values as OpenCV's prediction, through BLAS in a twentieth of the time.
    cv::Mat1d alphas;
    cv::Mat1i chosen;
    svm->getDecisionFunction(0, alphas, chosen);
    const cv::Mat1f stored = svm->getSupportVectors();
    const Matrix support = Matrix::Map(stored[0], stored.rows, stored.cols)(
        std::span(chosen[0], chosen.total()), Eigen::all);
    Matrix kernel = 2 * DotProducts(support, rows);
    kernel.colwise() -= support.rowwise().squaredNorm().eval();
    kernel = (kernel.rowwise() - lengths) * svm->getGamma();
    Exponentiate(Values(kernel));
    const RowVector weights = Eigen::RowVectorXd::Map(alphas[0], support.rows()).cast<float>();
    return BestUnmarked(Multiply(weights, kernel), marks, count);
  };
}

}  // namespace akin
