#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/store/collection.h"

// Small choices that the user made about this collection. They are part of a backup. Values are
// any bytes.
namespace akin {

std::optional<std::string> LoadSetting(const Collection& collection, const std::string& key);
std::map<std::string, std::string> LoadSettings(const Collection& collection);

// No value removes the setting.
void SaveSetting(Collection& collection, const std::string& key,
                 const std::optional<std::string>& value);

}  // namespace akin
