#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>
#include <deque>

#include "ui/base/worker.h"

class QLabel;
class QProgressBar;

namespace akin::ui {

// What a worker is doing, once it has taken long enough to notice: count, rate and time left.
class Activity : public QWidget {
  Q_OBJECT

 public:
  struct Controls {
    std::function<void()> cancel;
    std::function<void(bool)> set_paused;  // Optional.
    std::function<bool()> is_paused;
  };

  // `name` stands where the work reports no progress.
  Activity(Worker& worker, QString name, Controls controls);

 private:
  struct Sample {
    qint64 milliseconds = 0;
    std::size_t done = 0;
  };

  void Tick();
  double Rate(const Progress& progress);  // Per second; 0 while unknown.
  QString Describe(const Progress& progress);

  Worker& worker_;
  QString name_;
  Controls controls_;
  QLabel* words_;
  QProgressBar* bar_;
  QAction* pause_ = nullptr;
  QTimer timer_;
  QElapsedTimer clock_;
  Stage stage_ = Stage::kListing;
  std::deque<Sample> samples_;
};

}  // namespace akin::ui
