#pragma once

#include <QImage>
#include <filesystem>

// Drawn pictures of three subjects that no one would confuse.
namespace akin::test {

inline constexpr int kPerSubject = 8;
inline constexpr int kSubjectPictures = 3 * kPerSubject;

enum class Subject { kDiscs, kSquares, kStripes };

QImage DrawSubject(Subject subject, int seed, QSize size = {120, 90});
void WritePng(const std::filesystem::path& file, const QImage& image);

// "discs/discs1.png" and so on. File n is dated 15 June of the year 2010 + n.
void WriteSubjects(const std::filesystem::path& folder);

}  // namespace akin::test
