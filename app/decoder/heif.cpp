#include "app/decoder/heif.h"

#include <algorithm>
#include <array>
#include <span>

#include "app/decoder/boxes.h"
#include "app/decoder/colour.h"

namespace akin::decoder {
namespace {

// A box's content after its version and flags.
std::string_view AfterVersion(const Box& box) {
  return box.content.substr(std::min<std::size_t>(4, box.content.size()));
}

std::string MakeBox(std::string_view type, const std::string& content) {
  return BigEndianBytes(8 + content.size(), 4).append(type) + content;
}

// Since iOS 18, photos hold a tone-mapped item that is derived from the primary image and shares
// its metadata, depth and mattes. libheif before 1.18 refuses such links. This keeps only the tiles
// of each image and the links to the primary one, and fills the room left with a free box.
void KeepLinksToPrimaryImage(const Input& input) {
  const std::string_view items = AfterVersion(FindBox(input.Bytes(), "meta"));
  const std::uint64_t primary =
      BigEndian(AfterVersion(FindBox(items, "pitm")), 0, 4);  // Or 2 bytes.
  const Box links = FindBox(items, "iref");
  if (links.content.size() < 4) return;
  const std::size_t id_size = links.content.front() == 0 ? 2 : 4;
  std::string kept(links.content.substr(0, 4));
  for (const Box& link : Boxes(AfterVersion(links))) {  // An item, a count, and as many items.
    bool to_primary = false;
    for (std::size_t at = id_size + 2; at < link.content.size(); at += id_size) {
      to_primary |= BigEndian(link.content, at, id_size) == primary;
    }
    if (link.type == "dimg" && !to_primary) kept += link.whole;
    if (link.type == "dimg" || !to_primary) continue;
    kept += MakeBox(link.type, std::string(link.content.substr(0, id_size)) + BigEndianBytes(1, 2) +
                                   BigEndianBytes(primary, id_size));
  }
  const std::string simpler = MakeBox("iref", kept);
  if (simpler.size() + 8 > links.whole.size()) return;
  const std::string padding(links.whole.size() - simpler.size() - 8, '\0');
  input.Overlay(links.whole, simpler + MakeBox("free", padding));
}

}  // namespace

HeifFile::HeifFile(const Input& input) : bytes_(input.Bytes()) {
  if (Open()) return;
  KeepLinksToPrimaryImage(input);
  Open();
}

bool HeifFile::Open() {
  context_.reset(heif_context_alloc());
  heif_image_handle* primary = nullptr;
  if (heif_context_read_from_memory_without_copy(context_.get(), bytes_.data(), bytes_.size(),
                                                 nullptr)
          .code == heif_error_Ok) {
    heif_context_get_primary_image_handle(context_.get(), &primary);
  }
  primary_.reset(primary);
  return primary != nullptr;
}

MetadataBlocks HeifFile::Blocks() const {
  MetadataBlocks blocks;
  if (!primary_) return blocks;
  const heif_image_handle* image = primary_.get();
  std::array<heif_item_id, 16> ids{};
  const int count =
      heif_image_handle_get_list_of_metadata_block_IDs(image, nullptr, ids.data(), ids.size());
  for (const heif_item_id id : std::span(ids).first(count)) {
    const bool exif = std::string_view(heif_image_handle_get_metadata_type(image, id)) == "Exif";
    const bool xmp = std::string_view(heif_image_handle_get_metadata_content_type(image, id)) ==
                     "application/rdf+xml";
    if (!exif && !xmp) continue;
    std::string& block = exif ? blocks.exif : blocks.xmp;
    block.resize(heif_image_handle_get_metadata_size(image, id));
    heif_image_handle_get_metadata(image, id, block.data());
  }
  return blocks;
}

std::string HeifFile::ProfileFromColourCodes() const {
  heif_color_profile_nclx* codes = nullptr;
  if (!primary_ || heif_image_handle_get_nclx_color_profile(primary_.get(), &codes).code != 0) {
    return {};
  }
  const std::unique_ptr<heif_color_profile_nclx, decltype(&heif_nclx_color_profile_free)> owned(
      codes, heif_nclx_color_profile_free);
  return ProfileOf(*owned);
}

bool HeifFile::StatesOrientation() const {
  const Box properties =
      FindBox(FindBox(AfterVersion(FindBox(bytes_, "meta")), "iprp").content, "ipco");
  return std::ranges::any_of(Boxes(properties.content), [](const Box& box) {
    return box.type == "irot" || box.type == "imir";
  });
}

}  // namespace akin::decoder
