#include "ui/panels/axis_list.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "core/search/searcher.h"
#include "ui/base/text.h"
#include "ui/base/theme.h"
#include "ui/panels/bar.h"
#include "ui/panels/family_text.h"

namespace akin::ui {
namespace {

constexpr QSize kRegionBox(56, 46);
constexpr int kAxisPadding = 6;
constexpr std::size_t kRegionsShown = 4;

QString AxisName(const AxisTerm& term) {
  if (term.codeword) return AxisList::tr("Codeword %1").arg(*term.codeword);
  if (!term.family) return AxisList::tr("Whole picture");
  if (!term.measure.empty()) return Text(term.measure);
  if (term.kind == AxisTerm::Kind::kWords) return AxisList::tr("Your words");
  const QString name = FamilyName(*term.family);
  return term.kind == AxisTerm::Kind::kPlaces ? AxisList::tr("%1 of a part").arg(name) : name;
}

QString TermText(const AxisTerm& term, bool with_coefficient) {
  QString name = AxisName(term);
  if (!with_coefficient) return name;
  return QStringLiteral("%1%L2 %3")
      .arg(QChar(term.coefficient < 0 ? u'−' : u'+'))
      .arg(std::abs(term.coefficient), 0, 'f', 2)
      .arg(name);
}

QString TermsText(const SelectedAxis& axis) {
  QStringList terms;
  for (const AxisTerm& term : axis.terms) terms << TermText(term, axis.combined);
  return terms.join(QStringLiteral("  "));
}

bool HasRegions(const SelectedAxis& axis) {
  return !axis.terms.empty() && axis.terms[0].codeword && !axis.terms[0].family;
}

}  // namespace

class AxisList::Delegate : public QStyledItemDelegate {
 public:
  explicit Delegate(AxisList* list) : QStyledItemDelegate(list), list_(*list) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const int regions = HasRegions(Axes()[index.row()]) ? kRegionBox.height() + 4 : 0;
    return {0, 2 * option.fontMetrics.height() + 2 * kAxisPadding + regions};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const SelectedAxis& axis = Axes()[index.row()];
    const QString text = index.data().toString();
    const QRect area = option.rect.adjusted(kAxisPadding, kAxisPadding, -kAxisPadding, 0);
    if (index.row() % 2 == 1) painter->fillRect(option.rect, WithAlpha(Qt::gray, 20));

    QRect line(area.topLeft(), QSize(area.width(), option.fontMetrics.height()));
    painter->setPen(option.palette.text().color());
    painter->drawText(line, Qt::AlignLeft, text.section(u'\n', 0, 0));
    const float largest = std::ranges::max(Axes(), {}, &SelectedAxis::weight).weight;
    PaintBar(*painter, line.adjusted(line.width() * 2 / 3, 0, 0, 0),
             largest > 0 ? axis.weight / largest : 0);
    line.translate(0, line.height());
    painter->setPen(option.palette.placeholderText().color());
    painter->drawText(
        line, Qt::AlignLeft,
        option.fontMetrics.elidedText(text.section(u'\n', 1), Qt::ElideRight, line.width()));
    if (HasRegions(axis)) PaintRegions(*painter, line.bottomLeft() + QPoint(0, 4), axis);
  }

 private:
  const std::vector<SelectedAxis>& Axes() const { return list_.axes_; }

  // The terms take turns, so that a combined axis shows each of its largest.
  void PaintRegions(QPainter& painter, QPoint corner, const SelectedAxis& axis) const {
    for (std::size_t i = 0; i < kRegionsShown; ++i, corner.rx() += kRegionBox.width() + 4) {
      const AxisTerm& term = axis.terms[i % axis.terms.size()];
      const std::vector<Example>& examples = list_.ExampleRegions(term.codeword.value_or(0));
      const std::size_t rank = i / axis.terms.size();
      if (rank >= examples.size()) continue;
      PaintThumbnail(painter, {corner, kRegionBox},
                     list_.thumbnails_.Find(examples[rank], kRegionBox * list_.devicePixelRatio()));
    }
  }

  AxisList& list_;
};

AxisList::AxisList(const Library& library, Ranker& ranker, Thumbnails& thumbnails)
    : ranker_(ranker), thumbnails_(thumbnails), worker_(library.File()) {
  setAccessibleName(tr("Selected axes"));
  setModel(&lines_);
  setItemDelegate(new Delegate(this));
  setEditTriggers(NoEditTriggers);
  setSelectionMode(NoSelection);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(&ranker, &Ranker::Ranked, this, &AxisList::ShowAxes);
  connect(&ranker, &Ranker::RecommendationChanged, this, [this] {
    worker_.Abandon();
    examples_.clear();
  });
  connect(&thumbnails, &Thumbnails::Loaded, this, [this] { viewport()->update(); });
}

const std::vector<Example>& AxisList::ExampleRegions(int codeword) {
  const auto [entry, is_new] = examples_.try_emplace(codeword);
  if (!is_new) return entry->second;
  worker_.Post(
      [&ranker = ranker_, codeword](WorkerContext&) {
        return ranker.LoadedSearcher()->ExampleRegions(codeword, kRegionsShown);
      },
      [this, codeword](const std::vector<RegionOfPicture>& regions) {
        for (const auto& [picture, region] : regions) {
          examples_[codeword].push_back({.picture = picture, .regions = {region}});
        }
        viewport()->update();
      });
  return entry->second;
}

void AxisList::ShowAxes() {
  axes_.clear();
  std::vector<int> times;
  for (const SelectedAxis& axis : ranker_.Result().axes) {
    const auto same = std::ranges::find_if(axes_, [&](const SelectedAxis& other) {
      return !axis.combined && !other.combined && TermsText(axis) == TermsText(other);
    });
    if (same == axes_.end()) {
      axes_.push_back(axis);
      times.push_back(1);
    } else {
      same->weight += axis.weight;
      ++times[same - axes_.begin()];
    }
  }
  QStringList lines;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    QString title = (axes_[i].combined ? tr("%1. Combined, %L2%") : tr("%1. Original, %L2%"))
                        .arg(i + 1)
                        .arg(axes_[i].weight * 100, 0, 'f', 1);
    if (times[i] > 1) title = tr("%1 (%2 times)").arg(title).arg(times[i]);
    lines << title + u'\n' + TermsText(axes_[i]);
  }
  lines_.setStringList(lines);
}

}  // namespace akin::ui
