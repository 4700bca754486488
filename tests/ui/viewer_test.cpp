#include "tests/ui/window_test.h"

namespace akin::test {
namespace {

MATCHER_P4(IsArea, x, y, width, height, "") {
  const auto near = [](double a, double b) { return std::abs(a - b) < 0.01; };
  if (arg) *result_listener << arg->x << ' ' << arg->y << ' ' << arg->width << ' ' << arg->height;
  return arg && near(arg->x, x) && near(arg->y, y) && near(arg->width, width) &&
         near(arg->height, height);
}

}  // namespace

TEST_F(WindowTest, ARectangleIsMovedAndResizedByMouseAndKeysAndMarkedOnAResult) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  const std::string result = Shown()[0];
  Press("P");
  auto& view = The<ui::PartPicker>("Picture");
  ASSERT_SOON(!view.Image().isNull());
  const auto drag = [&](QPointF from, QPointF to) {
    const auto at = [&](QPointF fraction) {
      return view.mapTo(window_.get(), ui::FractionsTo(view.Box()).map(fraction).toPoint());
    };
    QTest::mousePress(window_->windowHandle(), Qt::LeftButton, {}, at(from));
    QTest::mouseMove(window_->windowHandle(), at(to));
    QTest::mouseRelease(window_->windowHandle(), Qt::LeftButton, {}, at(to));
  };
  Press("Right");
  EXPECT_THAT(view.Chosen().area, IsArea(0.3, 0.3, 0.4, 0.4));
  Press("Left, Left, Down, Down, Shift+Right, Shift+Right, Shift+Up, Shift+Up");
  EXPECT_THAT(view.Chosen().area, IsArea(0.25, 0.35, 0.45, 0.35));
  drag({0.5, 0.5}, {0.05, 0.6});
  EXPECT_THAT(view.Chosen().area, IsArea(0, 0.45, 0.45, 0.35)) << "It stops at the border.";
  drag({0.45, 0.45}, {0.6, 0.2});
  EXPECT_THAT(view.Chosen().area, IsArea(0, 0.2, 0.6, 0.6));
  drag({0.3, 0.8}, {0.5, 0.5});
  EXPECT_THAT(view.Chosen().area, IsArea(0, 0.2, 0.6, 0.3));

  Press("Y, Esc");
  ASSERT_THAT(NamesOf(Request().relevant), testing::ElementsAre(result));
  EXPECT_THAT(Request().relevant[0].area, IsArea(0, 0.2, 0.6, 0.3));
  EXPECT_EQ(Grid().StateOf(0).part, Request().relevant[0].area);
  Press("R");
  Settle();
  EXPECT_EQ(Shown().size(), kSubjectPictures - 2);
}

TEST_F(WindowTest, CompareZoomsPicturesOfAnySizeTogetherAndMarksTheOneInTheFrame) {
  WritePng(photos_ / "a1.png", DrawSubject(Subject::kDiscs, 30, {1600, 1200}));
  WritePng(photos_ / "a2.png", DrawSubject(Subject::kSquares, 30, {800, 600}));
  OpenOnSubjects();
  Press("Home, C");
  EXPECT_FALSE(Says("Compare")) << "One picture is too few.";
  Press("Shift+Right, Shift+Right, C");
  ASSERT_SOON(Says("a1.png") && Says("800 × 600") && Says("discs1.png"));
  const auto& first = The<ui::PictureView>("Picture 1");
  const auto& second = The<ui::PictureView>("Picture 2");
  EXPECT_GT(The<ui::PictureView>("Picture 3").y(), first.y()) << "Two rows show them larger.";
  const double fitted = second.Box().width();
  Press("+, +, +, Shift+Right");
  EXPECT_NEAR(second.Box().width(), fitted * 1.5 * 1.5 * 1.5, 1);
  const QPointF spot = first.FractionAt(QRectF(first.rect()).center());
  EXPECT_GT(spot.x(), 0.55);
  EXPECT_NEAR(second.FractionAt(QRectF(second.rect()).center()).x(), spot.x(), 0.005);

  Press("Right, Y, N, Esc");
  EXPECT_THAT(NamesOf(Request().relevant), testing::ElementsAre("a2"));
  EXPECT_THAT(NamesOf(Request().irrelevant), testing::ElementsAre("discs1"));
  EXPECT_TRUE(Grid().hasFocus());
  EXPECT_EQ(Grid().CountSelected(), 3);
}

}  // namespace akin::test
