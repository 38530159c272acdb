#include <simdjson.h>

#include "core/base/words.h"
#include "core/io/read/formats.h"

namespace zl {
namespace {

namespace json = simdjson::ondemand;

static_assert(scanPadding >= simdjson::SIMDJSON_PADDING);

/// Numbers keep their own digits, and a nested value its own text.
void appendJson(json::value value, ByteSink& out) {
  switch (value.type().value()) {
    case json::json_type::string: return appendField(out, value.get_string().value());
    case json::json_type::null: return out.append(nullField);
    default: return appendField(out, trimmed(simdjson::to_json_string(value).value()));
  }
}

class JsonLinesReader : public TextReader {
 public:
  explicit JsonLinesReader(TextBlocks blocks) : TextReader(std::move(blocks)) {
    const std::string_view head = text().head().substr(0, text().head().rfind('\n') + 1);
    std::set<std::string> known;
    forEachObject(head, 1, [&](json::object object, std::uint32_t) {
      for (json::field field : object) {
        const std::string_view name = field.unescaped_key();
        if (known.emplace(name).second) keys_.emplace_back(name);
      }
    });
    layout().format = say("JSON Lines");
    layout().name(keys_);
    RowBlock first;
    readLines(first, head, 1);
    addToPreview(first);
    text().start({',', '\n', false}, 0);
  }

 private:
  template <class Visit>
  void forEachObject(std::string_view text, std::uint32_t number, Visit visit) const {
    json::parser parser;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
         text.remove_prefix(end + 1), ++number) {
      const std::string_view line = trimmed(text.substr(0, end));
      if (line.empty()) continue;
      try {
        json::document document = parser.iterate(line.data(), line.size(), line.size() + scanPadding);
        visit(document.get_object().value(), number);
        if (!document.current_location().error()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
      } catch (const simdjson::simdjson_error& error) {
        layout().refuse(number, say("this line is not one whole JSON object (%1). Write one object on each line.",
                                    std::string_view(error.what())));
      }
    }
  }

  void fill(RowBlock& block, TextBlocks::Block lines) override {
    readLines(block, {block.text().data(), lines.size}, lines.firstLine);
  }

  /// Spark leaves out the keys whose value is NULL.
  void readLines(RowBlock& block, std::string_view text, std::uint32_t firstLine) const {
    ByteSink values;
    std::vector<std::pair<std::size_t, std::size_t>> places;
    block.begin(layout());
    forEachObject(text, firstLine, [&](json::object object, std::uint32_t line) {
      values.clear();
      values.append(nullField);
      places.assign(keys_.size(), {0, nullField.size()});
      std::size_t column = 0;
      for (json::field field : object) {
        if (column >= keys_.size() || !field.key().unsafe_is_equal(std::string_view(keys_[column])))
          column = columnOf(field.unescaped_key(), line);
        const std::size_t begin = values.size();
        appendJson(field.value(), values);
        places[column++] = {begin, values.size() - begin};
      }
      for (const auto& [begin, size] : std::span(places).first(layout().ownColumns())) {
        block.cell().appendShort(values.view().substr(begin, size));
        block.endCell();
      }
      block.endRow(line);
    });
    block.end();
  }

  std::size_t columnOf(std::string_view key, std::uint32_t line) const {
    const auto found = std::ranges::find(keys_, key);
    if (found == keys_.end())
      layout().refuse(
          line,
          say("the first lines have no key %1. Write it on every line, as null where it has no value.", cited(key)));
    return static_cast<std::size_t>(found - keys_.begin());
  }

  Names keys_;
};

}  // namespace

bool looksLikeJsonLines(std::string_view head) {
  const std::size_t first = head.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && head[first] == '{' &&
         head.substr(head.find_first_not_of(" \t\r\n", first + 1) % head.size()).starts_with('"');
}

std::unique_ptr<TableReader> openJsonLines(TextBlocks text) {
  return std::make_unique<JsonLinesReader>(std::move(text));
}

}  // namespace zl
