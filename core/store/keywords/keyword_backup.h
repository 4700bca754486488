#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>

#include "core/base/types.h"
#include "core/store/backup_file.h"
#include "core/store/missing_pictures.h"

// The "tags" and "taught" of a backup. Pictures are named by their ids.
namespace akin {

std::map<PictureId, PictureIdentity> LoadEditedIdentities(const Collection& collection);

void ExportKeywords(const Collection& collection, nlohmann::json& backup);

// `id_of` gives the picture that the backup names so, or 0. The collection's own edits stand.
void ImportKeywords(Collection& collection, const BackupFile& backup,
                    const std::function<PictureId(const std::string&)>& id_of);

}  // namespace akin
