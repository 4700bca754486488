#include "ui/panels/family_text.h"

#include <QCoreApplication>
#include <algorithm>
#include <map>

#include "ui/base/text.h"

namespace akin::ui {
namespace {

struct GroupWords {
  QString name;
  QString in_sentence;
  QString same;
  QString tip;
};

GroupWords WordsFor(FeatureGroup group) {
  switch (group) {
    case FeatureGroup::kSubject:
      return {QObject::tr("Subject"), QObject::tr("the subject"), QObject::tr("Same subject"),
              QObject::tr("What the picture shows.")};
    case FeatureGroup::kColour:
      return {QObject::tr("Colour"), QObject::tr("colour"), QObject::tr("Same colours"),
              QObject::tr("Which colours there are, and how they mix.")};
    case FeatureGroup::kLight:
      return {QObject::tr("Light"), QObject::tr("light"), QObject::tr("Same light"),
              QObject::tr("How bright or dark it is, and how warm or cool.")};
    case FeatureGroup::kTexture:
      return {QObject::tr("Texture"), QObject::tr("texture"), QObject::tr("Same texture"),
              QObject::tr("Grain, lines and patterns.")};
    case FeatureGroup::kComposition:
      return {QObject::tr("Composition"), QObject::tr("composition"),
              QObject::tr("Same composition"), QObject::tr("Where things lie in the frame.")};
  }
  return {};
}

QString Translated(std::string_view text) {
  return QCoreApplication::translate("Families", std::string(text).c_str());
}

QString PlainNameOf(const AxisTerm& term) {
  if (term.kind == AxisTerm::Kind::kWords) return QObject::tr("your words");
  if (term.kind == AxisTerm::Kind::kPlaces || term.codeword)
    return QObject::tr("a thing in the picture");
  if (!term.measure.empty()) return Translated(term.measure).toLower();
  if (!term.family || Extractors()[*term.family].group == FeatureGroup::kSubject)
    return QObject::tr("the whole scene");
  return WordsFor(Extractors()[*term.family].group).in_sentence;
}

}  // namespace

QString FamilyName(FamilyIndex family) {
  const Extractor& extractor = Extractors()[family];
  QString label = Translated(extractor.label);
  // So that a family is not taken for its group.
  if (label != GroupName(extractor.group)) return label;
  return extractor.model_title.empty() ? QObject::tr("%1 in detail").arg(label)
                                       : QObject::tr("Image model");
}

QString FamilyTip(FamilyIndex family) { return Translated(Extractors()[family].tooltip); }
QString GroupName(FeatureGroup group) { return WordsFor(group).name; }
QString GroupTip(FeatureGroup group) { return WordsFor(group).tip; }
QString SameGroupText(FeatureGroup group) { return WordsFor(group).same; }

QString LearnedText(const Recommendation& recommendation, const SearchRequest& request,
                    std::span<const FamilyShare> shares) {
  const std::vector<GroupState> groups = GroupFamilies(recommendation, request.weighting, shares);
  if (shares.empty() || groups.empty())
    return QObject::tr("In a search, Akin learns from your marks which of these you mean.");
  const auto name = [](FeatureGroup group) { return WordsFor(group).in_sentence; };
  if (const auto sole = SoleGroupOf(request.weighting))
    return QObject::tr("This search goes by %1 alone.").arg(name(*sole));

  const WeightShift shift = ShiftOf(groups);
  const QString leading =
      shift.second ? QObject::tr("%1 and %2").arg(name(shift.leading), name(*shift.second))
                   : name(shift.leading);
  const std::size_t count = request.relevant.size() + request.irrelevant.size();
  if (count == 0)
    return QObject::tr("So far this search goes mostly by %1. Your marks can change that.")
        .arg(leading);
  const QString marks = Counted(count, QObject::tr("your mark"), QObject::tr("your %1 marks"));
  if (!shift.gained)
    return QObject::tr("After %1, this search still goes mostly by %2.").arg(marks, leading);
  if (!shift.lost)
    return QObject::tr("From %1, Akin learned that %2 matters more.")
        .arg(marks, name(*shift.gained));
  return QObject::tr("From %1, Akin learned that %2 matters more and %3 less.")
      .arg(marks, name(*shift.gained), name(*shift.lost));
}

QString ChoiceText(std::span<const SelectedAxis> axes) {
  constexpr std::size_t kMostNamed = 3;
  constexpr float kLeastShare = 0.08F;
  std::map<QString, float> shares;
  for (const SelectedAxis& axis : axes) {
    float sum = 0;
    for (const AxisTerm& term : axis.terms) sum += std::abs(term.coefficient);
    for (const AxisTerm& term : axis.terms)
      shares[PlainNameOf(term)] += sum > 0 ? axis.weight * std::abs(term.coefficient) / sum : 0;
  }
  std::vector<std::pair<QString, float>> chosen(shares.begin(), shares.end());
  std::ranges::stable_sort(chosen, std::greater(), &std::pair<QString, float>::second);
  QStringList names;
  for (const auto& [name, share] : std::span(chosen).first(std::min(chosen.size(), kMostNamed))) {
    if (share >= kLeastShare) names << QObject::tr("%1 (%2)").arg(name, PercentText(share));
  }
  return names.isEmpty() ? QString()
                         : QObject::tr("Matches are told apart by %1.")
                               .arg(QLocale().createSeparatedList(names));
}

}  // namespace akin::ui
