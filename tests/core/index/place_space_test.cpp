#include "core/index/place_space.h"

#include <gmock/gmock.h>

#include <set>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

TEST(PlaceSpace, PackedPlacesKeepTheirVectorsBoxesAndCodewords) {
  const Matrix rows = test::NormalRows(400, 64, 1) * RowVector::LinSpaced(64, 3, 1).asDiagonal();
  std::vector<int> codewords(400);
  for (int i = 0; i < 400; ++i) codewords[i] = i * 100 % 700;
  NamedMatrices saved;
  PlaceSpace(rows, std::vector<Eigen::Index>(20, 20), codewords, 700).Save(saved);
  const PlaceSpace space = PlaceSpace::Load(saved);

  Bytes bytes;
  Matrix own = rows.topRows(20);
  space.Append(bytes, own, std::vector<Place>(20, {{0.2F, 0.4F, 0.6F, 0.1F}}), codewords);
  const auto packed = SignatureView::Parse(bytes, {.local_values = space.RowBytes()}).local;
  ASSERT_EQ(packed.rows(), 20);
  EXPECT_TRUE((space.MeanLength() * LengthsOfPlaces(packed)).isApprox(own.rowwise().norm(), 1e-3F));
  NormaliseRows(own);
  const Matrix vectors = space.Vectors(packed);
  EXPECT_LT((vectors - own).rowwise().norm().maxCoeff(), 0.2);
  EXPECT_TRUE(space.ProbeOf(own.row(3))
                  .DotProducts(packed)
                  .isApprox(vectors * own.row(3).transpose(), 1e-4F));
  EXPECT_NEAR(BoxOfPlace(packed, 5).y, 0.4, 0.003);
  EXPECT_NEAR(BoxOfPlace(packed, 5).width, 0.6, 0.005);
  const CodewordSet set = CodewordsOf(packed);
  EXPECT_THAT(std::set(set.begin(), set.end()),
              testing::ElementsAre(0, 100, 200, 300, 400, 500, 600));
}

}  // namespace
}  // namespace akin
