#include "core/store/settings.h"

#include "core/store/query.h"

namespace akin {

std::optional<std::string> LoadSetting(const Collection& collection, const std::string& key) {
  Query row(collection, "SELECT value FROM settings WHERE key = ?", key);
  return row.Next() ? std::optional(row.Text(0)) : std::nullopt;
}

std::map<std::string, std::string> LoadSettings(const Collection& collection) {
  std::map<std::string, std::string> settings;
  for (Query row(collection, "SELECT key, value FROM settings"); row.Next();) {
    settings[row.Text(0)] = row.Text(1);
  }
  return settings;
}

void SaveSetting(Collection& collection, const std::string& key,
                 const std::optional<std::string>& value) {
  if (value) {
    Execute(collection, "REPLACE INTO settings VALUES (?, ?)", key, Blob{*value});
  } else {
    Execute(collection, "DELETE FROM settings WHERE key = ?", key);
  }
}

}  // namespace akin
