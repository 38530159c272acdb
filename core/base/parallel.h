#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace zl {

/// Consecutive indexes, and which of a loop's pieces they are.
struct Piece {
  std::size_t number = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

inline std::size_t pieceCount(std::size_t count, std::size_t pieceSize) { return (count + pieceSize - 1) / pieceSize; }

/// Runs `work` on every piece of [0, count). If several throw, the earliest piece's exception is the one rethrown.
void forEachPiece(std::size_t count, std::size_t pieceSize, const std::function<void(Piece)>& work);

/// What `work(piece, result)` made of each piece, in order.
template <class Result, class Work>
std::vector<Result> mapPieces(std::size_t count, std::size_t pieceSize, Work work) {
  std::vector<Result> results(pieceCount(count, pieceSize));
  forEachPiece(count, pieceSize, [&](Piece piece) {
    Result result{};
    work(piece, result);
    results[piece.number] = std::move(result);
  });
  return results;
}

template <class List>
List concatenated(std::vector<List> lists) {
  std::vector<std::size_t> starts{0};
  for (const List& list : lists) starts.push_back(starts.back() + list.size());
  List all(starts.back());
  forEachPiece(lists.size(), all.size() < 1 << 16 ? lists.size() + 1 : 4, [&](Piece piece) {
    for (std::size_t number = piece.begin; number < piece.end; ++number) {
      std::ranges::move(lists[number], all.begin() + static_cast<std::ptrdiff_t>(starts[number]));
      lists[number] = List();
    }
  });
  return all;
}

/// A stable sort on all threads.
template <class List, class Less>
void parallelSort(List& list, Less less) {
  constexpr std::size_t run = 1 << 16;
  const auto at = [&](std::size_t index) { return list.begin() + static_cast<std::ptrdiff_t>(index); };
  forEachPiece(list.size(), run, [&](Piece piece) { std::stable_sort(at(piece.begin), at(piece.end), less); });
  for (std::size_t sorted = run; sorted < list.size(); sorted *= 2) {
    forEachPiece(list.size(), 2 * sorted, [&](Piece piece) {
      std::inplace_merge(at(piece.begin), at(std::min(piece.begin + sorted, piece.end)), at(piece.end), less);
    });
  }
}

/// How many items a pipeline has in flight. Callers keep one set of buffers per slot.
std::size_t pipelineSlots();

/// `produce` (false when there is no more) and `consume` see items one at a time and in order; `transform` sees many
/// at once. The earliest item's exception is the one rethrown.
void runPipeline(const std::function<bool(std::size_t slot)>& produce,
                 const std::function<void(std::size_t slot)>& transform,
                 const std::function<void(std::size_t slot)>& consume);

}  // namespace zl
