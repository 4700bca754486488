#include "ui/base/desktop.h"

#include <gio/gdesktopappinfo.h>
#include <gio/gio.h>

#include <QMimeData>
#include <array>

#include "core/base/types.h"

namespace akin::ui {
namespace {

std::string ToUri(const std::filesystem::path& file) {
  g_autofree char* uri = g_filename_to_uri(file.c_str(), nullptr, nullptr);
  return uri != nullptr ? uri : "";
}

void ThrowIf(const GError* error) {
  if (error != nullptr) throw Error(error->message);
}

bool AskFileManagerToSelect(const std::string& uri) {
  constexpr int kPatienceMs = 5000;
  g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, nullptr, nullptr);
  if (bus == nullptr) return false;
  const std::array<const char*, 2> uris = {uri.c_str(), nullptr};
  g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
      bus, "org.freedesktop.FileManager1", "/org/freedesktop/FileManager1",
      "org.freedesktop.FileManager1", "ShowItems", g_variant_new("(^ass)", uris.data(), ""),
      nullptr, G_DBUS_CALL_FLAGS_NONE, kPatienceMs, nullptr, nullptr);
  return reply != nullptr;
}

}  // namespace

QMimeData* NewMimeData(std::span<const std::filesystem::path> files) {
  std::string list;
  std::string gnome_list = "copy";  // What GNOME's file managers paste.
  for (const auto& file : files) {
    list += ToUri(file) + "\r\n";
    gnome_list += "\n" + ToUri(file);
  }
  auto* data = new QMimeData;
  data->setData("text/uri-list", QByteArray::fromStdString(list));
  data->setData("x-special/gnome-copied-files", QByteArray::fromStdString(gnome_list));
  return data;
}

Paths LocalFilesIn(const QMimeData& data) {
  Paths files;
  g_auto(GStrv) uris = g_uri_list_extract_uris(data.data("text/uri-list").constData());
  for (char** uri = uris; *uri != nullptr; ++uri) {
    g_autofree char* file = g_filename_from_uri(*uri, nullptr, nullptr);
    if (file != nullptr) files.emplace_back(file);
  }
  return files;
}

std::vector<Program> ProgramsFor(const std::filesystem::path& file) {
  g_autofree char* type = g_content_type_guess(file.c_str(), nullptr, 0, nullptr);
  GList* all = g_app_info_get_all_for_type(type);
  std::vector<Program> programs;
  for (const GList* item = all; item != nullptr; item = item->next) {
    auto* info = static_cast<GAppInfo*>(item->data);
    programs.push_back({g_app_info_get_id(info), g_app_info_get_display_name(info)});
  }
  g_list_free_full(all, g_object_unref);
  return programs;
}

void OpenWith(const Program& program, std::span<const std::filesystem::path> files) {
  g_autoptr(GAppInfo) info = G_APP_INFO(g_desktop_app_info_new(program.id.c_str()));
  if (info == nullptr) throw Error(program.name + " is no longer installed.");
  GList* list = nullptr;
  for (const auto& file : files) list = g_list_append(list, g_file_new_for_path(file.c_str()));
  g_autoptr(GError) error = nullptr;
  g_app_info_launch(info, list, nullptr, &error);
  g_list_free_full(list, g_object_unref);
  ThrowIf(error);
}

void ShowInFileManager(const std::filesystem::path& file) {
  if (AskFileManagerToSelect(ToUri(file))) return;
  g_autoptr(GError) error = nullptr;
  g_app_info_launch_default_for_uri(ToUri(file.parent_path()).c_str(), nullptr, &error);
  ThrowIf(error);
}

}  // namespace akin::ui
