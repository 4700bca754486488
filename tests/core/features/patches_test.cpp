#include "core/features/patches.h"

#include <numbers>

#include "core/image/thumbnail.h"
#include "core/index/local_encoder.h"
#include "core/ml/codebook/fisher_vector.h"
#include "tests/core/features/picture_fixture.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

class PatchFamilies : public test::PictureFixture {
 protected:
  cv::Rect Square(const Place& place) const {
    const auto [x, y, width, height] = place.box;
    return cv::Rect2f(x * pixels_.cols, y * pixels_.rows, width * pixels_.cols,
                      height * pixels_.rows);
  }

  // From the pixels: the roots of each part's mean gradient in eight directions, over the contrast.
  std::vector<float> RootSlopes(cv::Rect square, int parts) {
    const Gradients& gradients = canvas_.Slopes();
    std::vector<float> slopes(parts * parts * 8);
    for (int y = 0; y < square.height; ++y) {
      for (int x = 0; x < square.width; ++x) {
        const cv::Point at = square.tl() + cv::Point(x, y);
        const int part = y * parts / square.height * parts + x * parts / square.width;
        for (int bin = 0; bin < 8; ++bin) {
          const double away = std::abs(std::remainder(gradients.direction(at) / 2 - bin, 8));
          slopes[8 * part + bin] +=
              gradients.magnitude(at) * std::max(0.0, 1 - away) / square.area();
        }
      }
    }
    const double contrast = cv::mean(gradients.magnitude(square))[0];
    for (float& slope : slopes) slope = std::sqrt(slope / (contrast + 1));
    return slopes;
  }

  void AppendPlace(std::vector<float>& values, cv::Rect square, float weight) const {
    values.push_back(weight * ((2.F * square.x + square.width) / pixels_.cols - 1));
    values.push_back(weight * ((2.F * square.y + square.height) / pixels_.rows - 1));
  }

  FeatureSet PatchesOf(std::string_view key) const {
    return *Description::OfPixels(pixels_).Features(FindFamily(key).value());
  }

  static std::vector<float> Descriptor(const FeatureSet& patches, Eigen::Index i) {
    return {patches.local.row(i).begin(), patches.local.row(i).end()};
  }
};

TEST_F(PatchFamilies, ShapeDescriptorsAreThoseOfTheirPixels) {
  const FeatureSet patches = PatchesOf("patches");
  ASSERT_EQ(patches.places.size(), 45U * 13 + 41 * 9 + 17);
  for (std::size_t i = 0; i < patches.places.size(); i += 97) {
    const cv::Rect square = Square(patches.places[i]);
    std::vector<float> expected = RootSlopes(square, 4);
    AppendPlace(expected, square, 0.3F);
    EXPECT_THAT(Descriptor(patches, i), test::Near(expected, 1e-3)) << square;
  }
}

TEST_F(PatchFamilies, ColourDescriptorsAreThoseOfTheirPixels) {
  const FeatureSet patches = PatchesOf("colour-patches");
  ASSERT_EQ(patches.places.size(), 47U * 15 + 23 * 7);
  for (std::size_t i = 0; i < patches.places.size(); i += 41) {
    const cv::Rect square = Square(patches.places[i]);
    std::vector<float> expected = RootSlopes(square, 2);
    const int half = square.width / 2;
    for (const cv::Point quarter : {cv::Point(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      for (int c = 0; c < 3; ++c) {
        const double mean =
            cv::mean(canvas_.Colours()[c]({square.tl() + quarter * half, cv::Size(half, half)}))[0];
        expected.push_back(c == 0 ? mean / 100
                                  : std::copysign(std::sqrt(std::abs(mean) + 4) - 2, mean) / 10);
      }
    }
    for (const cv::Mat1f& plane : canvas_.Colours()) {
      cv::Scalar deviation;
      cv::meanStdDev(plane(square), cv::noArray(), deviation);
      expected.push_back(0.3 * std::sqrt(deviation[0]));
    }
    AppendPlace(expected, square, 0.2F);
    EXPECT_THAT(Descriptor(patches, i), test::Near(expected, 1e-3)) << square;
  }
}

std::vector<float> FisherByFormula(const GaussianMixture& mixture, const Matrix& points,
                                   const std::vector<float>& weights) {
  const Matrix shares = mixture.Posteriors(points);
  const Eigen::Index size = points.cols();
  std::vector<float> values;
  for (Eigen::Index k = 0; k < mixture.Size(); ++k) {
    std::vector<double> part(2 * size);
    for (Eigen::Index n = 0; n < points.rows(); ++n) {
      const double g = shares(n, k) < 1e-3F ? 0 : weights[n] * shares(n, k);
      for (Eigen::Index i = 0; i < size; ++i) {
        const double z =
            (points(n, i) - mixture.Means()(k, i)) / std::sqrt(mixture.Variances()(k, i));
        part[i] += g * z;
        part[size + i] += g * (z * z - 1) / std::numbers::sqrt2;
      }
    }
    double total = 0.2 * part.size();
    for (const double value : part) total += std::abs(value);
    for (const double value : part)
      values.push_back(std::copysign(std::sqrt(std::abs(value) / total), value));
  }
  cv::normalize(values, values);
  return values;
}

TEST(FisherVector, FollowsItsFormulaInAnyBatchesAndAtAnySize) {
  const Matrix points = test::NormalRows(60, 5, 1);
  std::vector<float> weights(60);
  cv::RNG(2).fill(weights, cv::RNG::UNIFORM, 0, 1);
  for (const int size : {1, 64, 70}) {
    const GaussianMixture mixture(RowVector::Constant(size, 1.F / size),
                                  test::NormalRows(size, 5, 3),
                                  test::NormalRows(size, 5, 4).array().abs() + 0.2F);
    FisherVector fisher(mixture);
    fisher.Add(points.topRows(17), weights);
    fisher.Add(points.bottomRows(43), std::span(weights).subspan(17));
    EXPECT_THAT(fisher.Finish(), test::Near(FisherByFormula(mixture, points, weights), 3e-4))
        << size;
  }
}

std::unique_ptr<LocalEncoder> TrainOnPatches(FamilyIndex family,
                                             const std::vector<cv::Mat3b>& pictures) {
  const auto load = [&](std::size_t i) {
    return *Description::OfPixels(pictures[i]).Features(family);
  };
  return LocalEncoder::Train(Extractors()[family].signature, {pictures.size(), load}, {});
}

RowVector FisherOf(const LocalEncoder& encoder, FamilyIndex family, const cv::Mat3b& pixels) {
  Bytes unused;
  return encoder.Encode(*Description::OfPixels(pixels).Features(family), unused);
}

TEST(PatchVocabulary, GivesUnitVectorsForOddPicturesWhateverItWasTrainedOn) {
  for (const FamilyIndex family : {*FindFamily("patches"), *FindFamily("colour-patches")}) {
    for (const cv::Mat3b& only :
         {cv::Mat3b(cv::Mat3b::zeros(1, 1)), test::GrainyPicture(1, {90, 60})}) {
      const auto encoder = TrainOnPatches(family, {only});
      for (const cv::Mat3b& pixels : test::OddPictures())
        EXPECT_NEAR(FisherOf(*encoder, family, pixels).norm(), 1, 1e-3);
    }
  }
}

TEST(PatchVocabulary, KnowsAPictureAtAnotherSizeAndAfterSaving) {
  std::vector<cv::Mat3b> pictures(6);
  for (int i = 0; i < 6; ++i) pictures[i] = test::SyntheticPicture(i, {192, 128});
  const cv::Mat3b query = test::SyntheticPicture(0, {600, 400});
  for (const FamilyIndex family : {*FindFamily("patches"), *FindFamily("colour-patches")}) {
    const auto trained = TrainOnPatches(family, pictures);
    NamedMatrices saved;
    trained->Save(saved);
    const RowVector values = FisherOf(*LocalEncoder::Load(saved), family, query);
    EXPECT_TRUE(values == FisherOf(*trained, family, query));
    const auto distance = [&](int i) {
      return (values - FisherOf(*trained, family, pictures[i])).norm();
    };
    for (int i = 1; i < 6; ++i) EXPECT_LT(distance(0), distance(i));
  }
}

}  // namespace
}  // namespace akin
