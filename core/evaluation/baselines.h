#pragma once

#include <memory>
#include <opencv2/ml.hpp>

#include "core/base/matrix.h"
#include "core/evaluation/protocol.h"

// What other programs do with marks. `rows` are the items' vectors, of about unit length, and must
// outlive the ranker. Both rank by `first_page`, if there is one, until something is marked.
namespace akin {

std::vector<std::size_t> RelevantWithQuery(const MarkedItems& marks);

// The `count` unmarked items that score highest.
RankedItems BestUnmarked(RowVector scores, const MarkedItems& marks, std::size_t count);

// Rocchio (1971): the query moves to the relevant items' mean, and away from the irrelevant ones'.
Ranker Rocchio(const Matrix& rows, Ranker first_page);

// A support vector machine with a Gaussian kernel, and Rocchio while nothing is irrelevant.
Ranker Svm(const Matrix& rows, Ranker first_page);

// The machine behind Svm. The first `relevant` of the marks are relevant, and some are not.
cv::Ptr<cv::ml::SVM> TrainSvm(Matrix marks, Eigen::Index relevant);

}  // namespace akin
