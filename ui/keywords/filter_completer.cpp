#include "ui/keywords/filter_completer.h"

#include <QAbstractItemView>

#include "core/store/filter/filter.h"
#include "core/store/filter/terms.h"
#include "ui/base/text.h"

namespace akin::ui {

FilterCompleter::FilterCompleter(QLineEdit* box, const std::filesystem::path& collection_file)
    : QCompleter(box), box_(box), worker_(collection_file) {
  setModel(&offers_);
  setWidget(box);
  setMaxVisibleItems(10);
  connect(box, &QLineEdit::textEdited, this, &FilterCompleter::Offer);
  connect(this, qOverload<const QString&>(&QCompleter::activated), this, &FilterCompleter::Take);
}

bool FilterCompleter::HasChoice() const {
  return popup()->isVisible() && popup()->currentIndex().isValid();
}

void FilterCompleter::Close() {
  worker_.Abandon();
  popup()->hide();
}

void FilterCompleter::Offer(const QString& text) {
  constexpr std::size_t kMostOffers = 50;
  const std::vector<FilterTerm> terms = SplitFilter(text.toStdString());
  const QString last = terms.empty() ? QString() : Text(terms.back().text);
  if (last.size() < 2 || !text.endsWith(last)) return Close();
  before_ = text.chopped(last.size());
  worker_.Abandon();
  popup()->setCurrentIndex({});
  worker_.Post(
      [last](WorkerContext& context) {
        QStringList offers;
        for (const std::string& term :
             CompleteTerm(context.Store(), last.toStdString(), kMostOffers)) {
          if (!offers.contains(Text(term), Qt::CaseInsensitive)) offers << Text(term);
        }
        return offers;
      },
      [this](const QStringList& offers) {
        offers_.setStringList(offers);
        offers.isEmpty() || !box_->hasFocus() ? popup()->hide() : complete();
      });
}

// As if it had been typed. The space ends a whole term.
void FilterCompleter::Take(const QString& term) {
  box_->selectAll();
  box_->insert(before_ + term + (term.endsWith(':') ? "" : " "));
}

}  // namespace akin::ui
