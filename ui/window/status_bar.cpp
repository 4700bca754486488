#include "ui/window/status_bar.h"

#include <QLabel>
#include <QSettings>
#include <QSlider>
#include <QToolButton>

#include "ui/bars/activity.h"
#include "ui/base/text.h"
#include "ui/state/hits.h"

namespace akin::ui {
namespace {

QString MatchesText(const Ranker& ranker) {
  const std::size_t matches = PicturesOf(ranker.LikelyMatches()).size();
  return ranker.MatchesGoOn() ? StatusBar::tr("%1 or more likely matches").arg(CountText(matches))
                              : Counted(matches, StatusBar::tr("1 likely match"),
                                        StatusBar::tr("%1 likely matches"));
}

}  // namespace

StatusBar::StatusBar(Notices& notices, const Library& library, Ranker& ranker, Updater& updater,
                     PictureFiles& files, Worker& exports, Worker& installer,
                     const Actions& actions, Workspace& workspace)
    : library_(library),
      ranker_(ranker),
      updater_(updater),
      files_(files),
      exports_(exports),
      installer_(installer),
      workspace_(workspace),
      words_(QuietLabel()) {
  setSizeGripEnabled(false);
  setContentsMargins(6, 0, 8, 0);
  words_->setWordWrap(false);
  words_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  words_->setMinimumHeight(26);  // As high as the buttons that come and go.
  addWidget(words_, 1);
  AddActivities();
  AddSkippedButton(actions);
  AddSizeSlider(actions);

  mention_.setSingleShot(true);
  mention_.setInterval(4000);
  connect(&mention_, &QTimer::timeout, this, &StatusBar::ShowCounts);
  connect(&workspace, &Workspace::SelectionChanged, this, &StatusBar::ShowCounts);
  connect(&library, &Library::Changed, this, &StatusBar::ShowCounts);
  connect(&notices, &Notices::Mentioned, this, [this](const QString& text) {
    mention_.start();
    mentioned_ = text;
    ShowCounts();
  });
}

void StatusBar::AddActivities() {
  Updater& updater = updater_;
  const auto add = [this](Worker& worker, const QString& name, Activity::Controls controls = {}) {
    if (!controls.cancel) controls.cancel = [&worker] { worker.Abandon(); };
    addPermanentWidget(new Activity(worker, name, std::move(controls)));
  };
  add(ranker_.Work(), tr("Searching"), {[this] { ranker_.Stop(); }});
  add(files_.Opener(), tr("Opening"));
  add(exports_, tr("Exporting"));
  add(installer_, tr("Installing the image model"));
  add(updater.Work(), tr("Updating"),
      {[&updater] { updater.Cancel(); }, [&updater](bool paused) { updater.SetPaused(paused); },
       [&updater] { return updater.Paused(); }});
}

void StatusBar::AddSkippedButton(const Actions& actions) {
  QToolButton* button = NewButton(actions.skipped_files, Qt::ToolButtonTextBesideIcon);
  addPermanentWidget(button);
  button->hide();
  connect(&library_, &Library::Changed, this, [this, button] {
    const std::size_t count = library_.Contents().skipped.size();
    button->defaultAction()->setIconText(Counted(count, tr("1 skipped"), tr("%1 skipped")));
    button->setVisible(count > 0);
  });
}

void StatusBar::AddSizeSlider(const Actions& actions) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setAccessibleName(tr("Thumbnail size"));
  slider->setToolTip(slider->accessibleName());
  slider->setRange(96, 480);
  slider->setSingleStep(8);
  slider->setPageStep(32);
  slider->setFixedWidth(120);
  slider->setFocusPolicy(Qt::TabFocus);
  slider->setValue(QSettings().value("thumbnail-width", 136).toInt());
  workspace_.SetPictureWidth(slider->value());
  addPermanentWidget(slider);
  const auto show_with_grid = [this, slider] {
    slider->setVisible(!library_.Contents().folders.empty() && !workspace_.InViewer());
  };
  connect(&library_, &Library::Changed, slider, show_with_grid);
  connect(&workspace_, &Workspace::currentChanged, slider, show_with_grid);
  slider->hide();
  connect(slider, &QSlider::valueChanged, this, [this](int width) {
    workspace_.SetPictureWidth(width);
    QSettings().setValue("thumbnail-width", width);
  });

  const auto zoom = [this, slider](int steps) {
    workspace_.InViewer() ? workspace_.PictureViewer().ZoomBy(steps)
                          : slider->setValue(slider->value() + steps * slider->pageStep());
  };
  connect(&workspace_, &Workspace::ZoomRequested, this, zoom);
  connect(actions.larger, &QAction::triggered, this, [zoom] { zoom(1); });
  connect(actions.smaller, &QAction::triggered, this, [zoom] { zoom(-1); });
}

void StatusBar::ShowCounts() {
  QStringList parts;
  const Ranker& ranker = ranker_;

  if (!workspace_.InResults()) {
    const int count = workspace_.Grid()->List().rowCount();
    if (count > 0) parts << PicturesText(count);
  } else if (!ranker.Result().hits.empty()) {
    const std::size_t all = library_.Contents().tree.pictures;
    parts << MatchesText(ranker)
          << (ranker.Searched() < all
                  ? tr("%1 of %2 searched").arg(CountText(ranker.Searched()), PicturesText(all))
                  : tr("%1 searched").arg(PicturesText(ranker.Searched())));
    // These outlast a search, and the panel that shows them may be closed.
    if (ranker.Request().method != Method::kAkin) {
      parts << tr("Method changed under Expert");
    } else if (ranker.Request().weighting.mode == Weighting::Mode::kCustom) {
      parts << tr("Your own weights");
    }
  }
  if (const std::size_t chosen = workspace_.CountChosen(); chosen > 1) {
    parts << tr("%1 selected").arg(CountText(chosen));
  }
  if (mention_.isActive()) parts << mentioned_;
  words_->setText(parts.join(QStringLiteral("  ·  ")));
}

}  // namespace akin::ui
