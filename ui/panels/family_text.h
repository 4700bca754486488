#pragma once

#include <QString>

#include "core/search/feature_groups.h"

// The features in a photographer's words.
namespace akin::ui {

QString FamilyName(FamilyIndex family);
QString FamilyTip(FamilyIndex family);
QString GroupName(FeatureGroup group);
QString GroupTip(FeatureGroup group);
QString SameGroupText(FeatureGroup group);  // Such as "Same colours".

// One sentence on what a search with these shares goes by, and on what its marks have changed.
QString LearnedText(const Recommendation& recommendation, const SearchRequest& request,
                    std::span<const FamilyShare> shares);

// What boosting chose in this round, the largest shares first. Empty if it has not begun.
QString ChoiceText(std::span<const SelectedAxis> axes);

}  // namespace akin::ui
