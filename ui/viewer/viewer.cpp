#include "ui/viewer/viewer.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <cmath>

#include "ui/base/text.h"

namespace akin::ui {
namespace {

QLabel* OneLine(QLabel* label) {
  label->setWordWrap(false);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  return label;
}

}  // namespace

Viewer::Viewer(Notices& notices, const Library& library, Session& session, Thumbnails& thumbnails,
               const Actions& actions)
    : session_(session),
      thumbnails_(thumbnails),
      title_(OneLine(HeadingLabel())),
      details_(OneLine(QuietLabel())),
      hint_(OneLine(PlainLabel())),
      originals_(library.File()),
      worker_(library.File()) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(NewHeader());
  layout->addWidget(NewRule(Qt::Horizontal));
  layout->addWidget(view_, 1);
  layout->addWidget(NewRule(Qt::Horizontal));
  layout->addLayout(NewFooter(actions));
  setFocusProxy(view_);
  setContextMenuPolicy(Qt::CustomContextMenu);

  settled_.setSingleShot(true);
  settled_.setInterval(120);
  connect(&settled_, &QTimer::timeout, this, &Viewer::RequestOriginal);
  connect(view_, &PictureView::ZoomChanged, this, [this] {
    settled_.start();
    ShowState();
  });
  connect(view_, &PictureView::PartChanged, this, &Viewer::ShowState);
  connect(&session, &Session::Changed, this, &Viewer::ShowState);
  connect(&worker_, &Worker::Failed, &notices, &Notices::Warn);
  connect(&originals_, &Originals::Decoded, this, &Viewer::ShowOriginal);
  connect(&originals_, &Originals::Failed, this, [this](PictureId picture, const QString& reason) {
    if (picture != Chosen().picture) return;
    read_error_ = reason;
    ShowState();
  });
}

void Viewer::Show(const Example& example, const Position& position) {
  position_ = position;
  picture_.reset();
  read_error_.clear();
  worker_.Abandon();
  view_->Reset(example);
  if (example.IsPart()) {
    UseTool(example.area ? PictureView::Tool::kRectangle : PictureView::Tool::kRegions);
  }
  const Thumbnail* known = thumbnails_.Peek(example.picture.value_or(0));
  if (known != nullptr) Take({known->pixmap.toImage(), known->picture});
  worker_.Post([example](WorkerContext& context) { return LoadPreview(context, example); },
               [this](const Preview& preview) { Take(preview); });
  LoadRegions();
}

void Viewer::UseTool(PictureView::Tool tool) {
  regions_->setChecked(tool == PictureView::Tool::kRegions);
  rectangle_->setChecked(tool == PictureView::Tool::kRectangle);
  view_->SetTool(tool);
  LoadRegions();
}

void Viewer::Leave() {
  UseTool(PictureView::Tool::kPan);
  view_->Fit();
}

void Viewer::ZoomBy(int steps) {
  view_->ZoomTo(view_->Zoom() * std::pow(1.5, steps), view_->rect().center());
}

QAction* Viewer::NewKey(const QString& text, const ActionLook& look, std::function<void()> run) {
  QAction* action = NewAction(this, text, look, std::move(run));
  action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  addAction(action);
  return action;
}

QLayout* Viewer::NewHeader() {
  using enum PictureView::Tool;
  QAction* back = NewKey(tr("Back"), {Glyph::kBack, {tr("Esc"), tr("Backspace"), tr("Return")}},
                         [this] { Q_EMIT Closed(); });
  previous_ = NewKey(tr("Previous"), {Glyph::kPrevious, {tr("Left"), tr("PgUp")}},
                     [this] { Q_EMIT Stepped(-1); });
  next_ = NewKey(tr("Next"), {Glyph::kNext, {tr("Right"), tr("PgDown"), tr("Space")}},
                 [this] { Q_EMIT Stepped(1); });
  zoom_ = NewKey(tr("Fit, or actual size"), {Glyph::kFit, {tr("Z")}}, [this] {
    view_->IsFitted() ? view_->ZoomTo(1, view_->rect().center()) : view_->Fit();
  });
  regions_ = NewKey(tr("Regions"), {Glyph::kRegions, {tr("G")}},
                    [this] { UseTool(regions_->isChecked() ? kRegions : kPan); });
  rectangle_ = NewKey(tr("Rectangle"), {Glyph::kRectangle},
                      [this] { UseTool(rectangle_->isChecked() ? kRectangle : kPan); });
  regions_->setCheckable(true);
  rectangle_->setCheckable(true);

  auto* header = new QHBoxLayout;
  header->setContentsMargins(6, 5, 6, 5);
  header->setSpacing(4);
  header->addWidget(NewButton(back, Qt::ToolButtonTextBesideIcon));
  header->addWidget(NewButton(previous_));
  header->addWidget(NewButton(next_));
  header->addSpacing(6);
  header->addWidget(title_, 1);
  for (QAction* action : {regions_, rectangle_, zoom_}) {
    header->addWidget(NewButton(action, Qt::ToolButtonTextBesideIcon));
  }
  return header;
}

QLayout* Viewer::NewFooter(const Actions& actions) {
  auto* words = new QVBoxLayout;
  words->addWidget(hint_);
  words->addWidget(details_);
  auto* footer = new QHBoxLayout;
  footer->setContentsMargins(10, 4, 6, 4);
  footer->setSpacing(4);
  footer->addLayout(words, 1);
  for (QAction* action : {actions.relevant, actions.irrelevant, actions.find_similar}) {
    QToolButton* button = NewButton(action, Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(false);
    footer->addWidget(button);
  }
  return footer;
}

void Viewer::Take(const Preview& preview) {
  picture_ = preview.picture;
  view_->SetImage(preview.image,
                  picture_ ? QSize(picture_->width, picture_->height) : preview.image.size());
  ShowOriginal();
  RequestOriginal();
}

void Viewer::LoadRegions() {
  if (!regions_->isChecked()) return;
  worker_.Post(
      [example = Chosen()](WorkerContext& context) { return LoadRegionShapes(context, example); },
      [this](RegionShapes shapes) { view_->SetRegions(std::move(shapes)); });
}

void Viewer::RequestOriginal() {
  constexpr int kMostSide = 10'000;
  if (!picture_ || picture_->offline || !read_error_.isEmpty()) return;
  const int fitting = qRound(std::max(view_->width(), view_->height()) * devicePixelRatio());
  int side = fitting;
  const double shown = std::max(picture_->width, picture_->height) * view_->Zoom();
  while (side + 1 < shown) side *= 2;
  originals_.Want(*picture_, std::min(side, kMostSide), position_.next, fitting);
}

void Viewer::ShowOriginal() {
  if (!picture_) return;
  const auto [image, size] = originals_.Find(*picture_);
  if (image.isNull() || image.cacheKey() == view_->Image().cacheKey()) return;
  view_->SetImage(image, size);
}

void Viewer::ShowState() {
  const Example& chosen = Chosen();
  const std::filesystem::path path = picture_ ? picture_->path : chosen.origin;
  QString title =
      path.empty() && !chosen.picture ? tr("Pasted picture") : PathText(path.filename());
  if (position_.count > 1) {
    title = tr("%L1 of %L2:  %3").arg(position_.index + 1).arg(position_.count).arg(title);
  }
  title_->setText(title);
  details_->setText(PathText(path.parent_path()));
  details_->setToolTip(PlainTooltip(PathText(path)));
  previous_->setEnabled(position_.index > 0);
  next_->setEnabled(position_.index + 1 < position_.count);
  zoom_->setIconText(PercentText(static_cast<float>(view_->Zoom())));

  QString hint = picture_ ? DetailsText(*picture_) : tr("Not in the collection");
  if (position_.score) hint = tr("Score %1  ·  %2").arg(PercentText(*position_.score), hint);
  if (!read_error_.isEmpty()) hint = tr("The file cannot be read, so this is its thumbnail.");
  if (regions_->isChecked()) hint = tr("Click the regions to look for.");
  if (rectangle_->isChecked()) hint = tr("Drag a rectangle around what to look for.");
  if (chosen.IsPart()) hint = tr("Press Find Similar to look for this part.");
  hint_->setText(hint);
  hint_->setToolTip(read_error_.isEmpty() ? QString() : PlainTooltip(read_error_));

  view_->SetRole(session_.RoleOf(chosen.picture.value_or(0)));
}

}  // namespace akin::ui
