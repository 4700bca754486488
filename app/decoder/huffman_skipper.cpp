// Sequential Huffman decoding as in ITU-T T.81, annex F.2.2.

#include "app/decoder/huffman_skipper.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include <jpegint.h>
}

namespace akin::decoder {
namespace {

using Irregular = HuffmanSkipper::Irregular;

constexpr int kWindowBits = 12;
constexpr int kLongestCode = 16;

// Reads a stream without stuffed bytes, highest bit first.
class BitReader {
 public:
  explicit BitReader(const char* start = nullptr) : next_(start) {}

  // Afterwards at least 56 bits are at hand. It reads up to 15 bytes beyond those that were taken.
  void Refill() {
    std::uint64_t word = 0;
    std::memcpy(&word, next_, sizeof word);
    bits_ |= (std::endian::native == std::endian::big ? word : std::byteswap(word)) >> count_;
    next_ += (63 - count_) / 8;
    count_ |= 56;
  }

  unsigned Peek(int count) const { return bits_ >> (64 - count); }

  void Drop(unsigned count) {
    bits_ <<= count;
    count_ -= count;
  }

  // RECEIVE and EXTEND of the standard: the lower half of the numbers stand for negative ones.
  int TakeSigned(int count) {
    if (count == 0) return 0;
    const int value = static_cast<int>(Peek(count));
    Drop(count);
    return value - (((value >> (count - 1)) - 1) & ((1 << count) - 1));
  }

  // After the last byte of which a bit was taken.
  const char* End() const { return next_ - count_ / 8; }

 private:
  const char* next_;
  std::uint64_t bits_ = 0;
  unsigned count_ = 0;
};

// An AC symbol holds a run of zeros, and the size in bits of the coefficient that follows them.
struct HuffmanCode {
  int Size() const { return symbol & 15; }
  bool EndsBlock() const { return Size() == 0 && symbol != 0xF0; }
  int Coefficients() const { return EndsBlock() ? DCTSIZE2 : (symbol >> 4) + 1; }

  std::uint8_t length = 0;  // 0 if there is none.
  std::uint8_t symbol = 0;
};

// All AC codes that lie in a window of bits, up to the end of a block.
struct alignas(4) CodeRun {
  std::uint8_t bits = 0;
  std::uint8_t coefficients = 0;
  std::uint8_t before_last = DCTSIZE2;  // The coefficients of all codes but the last.
};

// libjpeg has checked that the lengths make a prefix code.
class HuffmanTable {
 public:
  explicit HuffmanTable(const JHUFF_TBL& table) : table_(table) {
    for (unsigned window = 0; window < short_codes_.size(); ++window) {
      const HuffmanCode code = Search(window << (kLongestCode - kWindowBits));
      if (code.length <= kWindowBits) short_codes_[window] = code;
    }
    for (unsigned window = 0; window < runs_.size(); ++window) {
      for (CodeRun& run = runs_[window]; run.bits < kWindowBits && run.coefficients < DCTSIZE2;) {
        const HuffmanCode code = short_codes_[(window << run.bits) % runs_.size()];
        if (code.length == 0 || run.bits + code.length > kWindowBits) break;
        run.bits += code.length + code.Size();
        run.before_last = run.coefficients;
        run.coefficients += code.Coefficients();
      }
    }
  }

  [[gnu::always_inline]] HuffmanCode Take(BitReader& bits) const {
    bits.Refill();
    HuffmanCode code = short_codes_[bits.Peek(kWindowBits)];
    if (code.length == 0) code = Search(bits.Peek(kLongestCode));
    if (code.length == 0) throw Irregular();
    bits.Drop(code.length);
    return code;
  }

  // A block also ends with its last coefficient, and a run must not reach into the next one.
  [[gnu::always_inline]] void SkipCoefficients(BitReader& bits) const {
    for (int next = 1; next < DCTSIZE2;) {
      bits.Refill();
      if (const CodeRun& run = runs_[bits.Peek(kWindowBits)]; next + run.before_last < DCTSIZE2) {
        bits.Drop(run.bits);
        next += run.coefficients;
      } else {
        const HuffmanCode code = Take(bits);
        bits.Drop(code.Size());
        next += code.Coefficients();
      }
    }
  }

  [[gnu::always_inline]] void ReadCoefficients(BitReader& bits, JBLOCK& block) const {
    for (int next = 1; next < DCTSIZE2;) {
      const HuffmanCode code = Take(bits);
      next += code.Coefficients();
      if (code.Size() == 0) continue;
      if (next > DCTSIZE2) throw Irregular();
      block[jpeg_natural_order[next - 1]] = static_cast<JCOEF>(bits.TakeSigned(code.Size()));
    }
  }

 private:
  // The codes of each length are consecutive numbers, and follow those that are shorter.
  HuffmanCode Search(unsigned sixteen_bits) const {
    unsigned first_code = 0;
    unsigned first_symbol = 0;
    for (std::uint8_t length = 1; length <= kLongestCode; ++length) {
      const unsigned rank = (sixteen_bits >> (kLongestCode - length)) - first_code;
      if (rank < table_.bits[length]) return {length, table_.huffval[first_symbol + rank]};
      first_symbol += table_.bits[length];
      first_code = 2 * (first_code + table_.bits[length]);
    }
    return {};
  }

  const JHUFF_TBL& table_;
  std::array<HuffmanCode, 1 << kWindowBits> short_codes_{};
  std::array<CodeRun, 1 << kWindowBits> runs_{};
};

// Subsampled colour is decoded at twice the scale, and needs its coefficients.
bool BecomesOnePixel(const jpeg_component_info& component) {
#if JPEG_LIB_VERSION >= 70
  return component.DCT_h_scaled_size == 1 && component.DCT_v_scaled_size == 1;
#else
  return component.DCT_scaled_size == 1;
#endif
}

class Scan {
 public:
  explicit Scan(jpeg_decompress_struct& reader) : reader_(reader) {
    const auto table = [](std::optional<HuffmanTable>& made, const JHUFF_TBL* stored) {
      return made ? &*made : &made.emplace(*stored);
    };
    for (int i = 0; i < reader.blocks_in_MCU; ++i) {
      const jpeg_component_info& component = *reader.cur_comp_info[reader.MCU_membership[i]];
      const int dc = component.dc_tbl_no;
      const int ac = component.ac_tbl_no;
      blocks_.push_back({table(dc_tables_[dc], reader.dc_huff_tbl_ptrs[dc]),
                         table(ac_tables_[ac], reader.ac_huff_tbl_ptrs[ac]),
                         &means_[reader.MCU_membership[i]], BecomesOnePixel(component)});
    }
    Unstuff(
        {reinterpret_cast<const char*>(reader.src->next_input_byte), reader.src->bytes_in_buffer});
    bits_ = BitReader(stream_.data());
  }

  // The blocks come filled with zeros.
  void DecodeMcu(JBLOCKROW* blocks) {
    if (reader_.restart_interval != 0 && mcus_++ == reader_.restart_interval) Restart();
    BitReader bits = bits_;  // In registers.
    for (const Block& block : blocks_) {
      JBLOCK& coefficients = **blocks++;
      const int difference = bits.TakeSigned(block.dc->Take(bits).Size());
      coefficients[0] = *block.mean = static_cast<JCOEF>(*block.mean + difference);
      block.skipped ? block.ac->SkipCoefficients(bits)
                    : block.ac->ReadCoefficients(bits, coefficients);
    }
    bits_ = bits;
    if (bits.End() > &stream_[interval_ends_[interval_]]) throw Irregular();
  }

 private:
  struct Block {
    const HuffmanTable* dc;
    const HuffmanTable* ac;
    JCOEF* mean;  // That of its component's last block.
    bool skipped;
  };

  // In the stream, FF 00 stands for FF. Restart markers count in turn, and any other ends it.
  void Unstuff(std::string_view rest) {
    constexpr std::size_t kLongestMcu = std::size_t{D_MAX_BLOCKS_IN_MCU} * DCTSIZE2 * 4 + 16;
    stream_.reserve(rest.size() + kLongestMcu);
    for (bool ended = false; !ended;) {
      const std::size_t at = rest.find('\xFF');
      if (at == std::string_view::npos || at + 1 == rest.size()) throw Irregular();
      const std::size_t marker = static_cast<std::uint8_t>(rest[at + 1]);
      stream_ += rest.substr(0, marker == 0 ? at + 1 : at);
      rest.remove_prefix(at + 2);
      if (marker == 0) continue;
      ended = marker != JPEG_RST0 + interval_ends_.size() % 8;
      interval_ends_.push_back(stream_.size());
    }
    stream_.append(kLongestMcu, '\0');  // The end is looked for only after each MCU.
  }

  void Restart() {
    const char* start = &stream_[interval_ends_[interval_]];
    if (bits_.End() != start || ++interval_ == interval_ends_.size()) throw Irregular();
    bits_ = BitReader(start);
    means_ = {};
    mcus_ = 1;
  }

  const jpeg_decompress_struct& reader_;
  std::array<std::optional<HuffmanTable>, NUM_HUFF_TBLS> dc_tables_;
  std::array<std::optional<HuffmanTable>, NUM_HUFF_TBLS> ac_tables_;
  std::array<JCOEF, MAX_COMPS_IN_SCAN> means_{};
  std::vector<Block> blocks_;  // Of one MCU.
  std::string stream_;
  std::vector<std::size_t> interval_ends_;
  std::size_t interval_ = 0;
  unsigned mcus_ = 0;  // In this interval so far.
  BitReader bits_;
};

}  // namespace

bool HuffmanSkipper::Suits(jpeg_decompress_struct& reader) {
  constexpr std::size_t kLongestStream = 200'000'000;
  return reader.scale_denom == DCTSIZE * reader.scale_num && reader.data_precision == 8 &&
         reader.Se == DCTSIZE2 - 1 && reader.arith_code == FALSE &&
         jpeg_has_multiple_scans(&reader) == FALSE && reader.src->bytes_in_buffer < kLongestStream;
}

HuffmanSkipper::HuffmanSkipper(jpeg_decompress_struct& reader)
    : scan_(std::make_shared<Scan>(reader)) {
  reader.client_data = scan_.get();
  reader.entropy->decode_mcu = [](j_decompress_ptr info, JBLOCKROW* blocks) -> boolean {
    static_cast<Scan*>(info->client_data)->DecodeMcu(blocks);
    return TRUE;
  };
}

}  // namespace akin::decoder
