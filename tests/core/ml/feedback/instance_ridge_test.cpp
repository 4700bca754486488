#include "core/ml/feedback/instance_ridge.h"

#include <gtest/gtest.h>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

constexpr Eigen::Index kInstanceSize = 64;

// Twelve random instances each. In the even bags, which are relevant, the fourth lies near axis 0.
std::vector<Bag> BagsWithAHiddenThing(unsigned count) {
  std::vector<Bag> bags;
  for (unsigned i = 0; i < count; ++i) {
    Bag& bag = bags.emplace_back(Bag{test::NormalRows(12, kInstanceSize, i), i % 2 == 0});
    if (bag.relevant) bag.instances(3, 0) = 16;
    NormaliseRows(bag.instances);
  }
  return bags;
}

TEST(InstanceRidge, FindsTheInstanceThatTheRelevantBagsShare) {
  const std::vector<Bag> bags = BagsWithAHiddenThing(24);
  const Matrix prior = Matrix::Identity(kInstanceSize, kInstanceSize);
  const RowVector nowhere = RowVector::Zero(kInstanceSize);
  const InstanceRidge ridge(bags, prior, nowhere, {});
  EXPECT_GT(ridge.direction[0], 0.9);
  EXPECT_LT(InstanceRidge(bags, prior, nowhere, {.attention = 0}).direction[0], 0.8);
  EXPECT_GT(ridge.held_out(Eigen::seqN(0, 12, 2)).minCoeff(),
            ridge.held_out(Eigen::seqN(1, 12, 2)).maxCoeff());
}

TEST(InstanceRidge, HeldOutValuesAreThoseOfAFitToTheOtherBags) {
  const std::vector<Bag> bags = BagsWithAHiddenThing(8);
  const Matrix rows = test::NormalRows(40, kInstanceSize, 99) / 8;
  const Matrix prior = InstancePrior(rows, std::vector<Eigen::Index>(10, 4));
  const RowVector start = RowVector::Unit(kInstanceSize, 0);
  const InstanceOptions once{.iterations = 1};
  const InstanceRidge all(bags, prior, start, once);
  for (int left_out = 0; left_out < 8; ++left_out) {
    std::vector<Bag> others = bags;
    others.erase(others.begin() + left_out);
    const RowVector direction = InstanceRidge(others, prior, start, once).direction;
    const Eigen::ArrayXd scores = (bags[left_out].instances * direction.transpose()).cast<double>();
    EXPECT_NEAR(std::log((40 * scores).exp().sum()) / 40, all.held_out[left_out], 1e-3);
  }
}

TEST(InstanceRidge, LearnsNoDirectionFromIrrelevantBagsAlone) {
  const std::vector<Bag> bags = {BagsWithAHiddenThing(2).back()};
  const Matrix prior = Matrix::Identity(kInstanceSize, kInstanceSize);
  const InstanceRidge ridge(bags, prior, RowVector::Zero(kInstanceSize), {});
  EXPECT_TRUE(ridge.direction.isZero());
  EXPECT_TRUE(ridge.held_out.allFinite());
}

}  // namespace
}  // namespace akin
