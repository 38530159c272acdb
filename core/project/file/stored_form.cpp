#include "core/project/file/stored_form.h"

#include <QDir>
#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/words.h"

namespace zl {
namespace {

/// Writes the fields that a `describe` function lists.
struct Writer {
  QJsonObject json;

  template <class Field>
  void operator()(const char* name, const Field& field) {
    json[QLatin1String(name)] = valueOf(field);
  }
  template <class Field>
  void sinceVersion2(const char* name, const Field& field) {
    (*this)(name, field);
  }

  template <class Field>
  static QJsonValue valueOf(const Field& field);
};

/// Reads them back.
struct Reader {
  QJsonObject json;

  template <class Field>
  void operator()(const char* name, Field& field) const {
    requireSound(json.contains(QLatin1String(name)));
    read(json[QLatin1String(name)], field);
  }
  template <class Field>
  void sinceVersion2(const char* name, Field& field) const {
    if (json.contains(QLatin1String(name))) (*this)(name, field);
  }

  template <class Field>
  static void read(const QJsonValue& value, Field& field);
};

template <class Visit>
void describe(ColumnType& type, Visit& visit) {
  visit("kind", type.kind);
  visit("precision", type.precision);
  visit("scale", type.scale);
  visit("unsigned", type.isUnsigned);
  visit("instant", type.isInstant);
  visit.sinceVersion2("mysql", type.isMysql);
  requireSound(type.kind <= ColumnType::Kind::Binary && type.precision >= 0 && type.precision <= 76 &&
               type.scale >= 0 && type.scale <= (type.isMysql ? 9 : 38));
}

template <class Visit>
void describe(DateStyle& style, Visit& visit) {
  style.forEachPart(visit);
}

template <class Visit>
void describe(DayRange& days, Visit& visit) {
  visit("first", days.first);
  visit("last", days.last);
  requireSound(days.empty() || (days.first.isPlausible() && days.last.isPlausible()));
}

template <class Visit>
void describe(HashRecipe& recipe, Visit& visit) {
  visit("algorithm", recipe.algorithm);
  visit("columns", recipe.columns);
  visit("separator", recipe.separator);
  visit("startStyle", recipe.startStyle);
  visit("skipsNull", recipe.skipsNull);
  visit("upperCase", recipe.upperCase);
  requireSound(recipe.algorithm >= QCryptographicHash::Md5 && recipe.algorithm <= QCryptographicHash::Sha512);
}

template <class Visit>
void describe(Bookkeeping& column, Visit& visit) {
  visit("kind", column.kind);
  visit("name", column.name);
  visit("type", column.type);
  visit("stored", column.isStored);
  visit("whenOpen", column.whenOpen);
  visit("whenClosed", column.whenClosed);
  visit("dayStyle", column.dayStyle);
  visit("recipe", column.recipe);
  visit("unique", column.isUnique);
  requireSound(column.kind <= Bookkeeping::Kind::Stamp);
}

template <class Visit>
void describe(Conventions& conventions, Visit& visit) {
  visit("layout", conventions.layout);
  visit("endDate", conventions.endDate);
  visit("grain", conventions.grain);
  visit("tick", conventions.tick);
  visit("dateStyle", conventions.dateStyle);
  visit("endStyle", conventions.endStyle);
  visit("markers", conventions.markers);
  visit("startColumn", conventions.startColumn);
  visit("endColumn", conventions.endColumn);
  visit("startType", conventions.startType);
  visit("endType", conventions.endType);
  visit("backdatedUntil", conventions.backdatedUntil);
  visit("bookkeeping", conventions.bookkeeping);
  visit("columnOrder", conventions.columnOrder);
  visit("partitionBy", conventions.partitionBy);
  visit("partitionColumns", conventions.partitionColumns);
  visit("foreignFolder", conventions.foreignFolder);
  requireSound(!conventions.markers.empty() && conventions.partitionBy <= PartitionBy::None && conventions.tick >= 0 &&
               conventions.tick <= Moment::perDay &&
               std::ranges::all_of(conventions.partitionColumns, [&](const std::string& name) {
                 return conventions.partitionKindOf(name).has_value();
               }));
}

template <class Visit>
void describe(Schema& schema, Visit& visit) {
  visit("names", schema.names);
  visit("types", schema.types);
  visit("comparedAs", schema.comparedAs);
  visit("key", schema.key);
  visit("tracked", schema.tracked);
  visit("modifyTime", schema.modifyTime);
}

template <class Visit>
void describe(Inputs& inputs, Visit& visit) {
  visit("schema", inputs.schema);
  visit("conventions", inputs.conventions);
  visit("loadedOn", inputs.loadedOn);
  visit("loadedOnIsAssumed", inputs.loadedOnIsAssumed);
  visit("until", inputs.until);
  visit("tableDays", inputs.tableDays);
  visit("strayDays", inputs.strayDays);
  visit("dumpedOn", inputs.dumpedOn);
  visit("tableOnly", inputs.pairing.tableOnly);
  visit("deletedColumn", inputs.pairing.deletedColumn);
  visit("deletedValues", inputs.pairing.deletedValues);
}

template <class Visit>
void describe(InputFile::Part& part, Visit& visit) {
  visit("name", part.path);
  visit("linesBefore", part.linesBefore);
}

template <class Visit>
void describe(InputFile& file, Visit& visit) {
  visit("name", file.path);
  visit("parts", file.parts);
  visit("role", file.role);
  visit("days", file.days);
  visit("orderColumns", file.orderColumns);
  visit("orderedByTime", file.orderedByTime);
  visit("dateOrder", file.dateOrder);
  visit("edition", file.edition);
  visit("holdsEdits", file.holdsEdits);
  visit.sinceVersion2("capture", file.capture);
  visit.sinceVersion2("zone", file.zone);
  requireSound(file.role <= Role::BeforeImages && file.capture <= Capture::Json && file.orderColumns < 10'000 &&
               std::ranges::all_of(file.days, &Day::isPlausible));
}

template <class Field>
concept Optional = requires(Field field) { field.has_value(); };
template <class Field>
concept Number = std::is_integral_v<Field> || std::is_enum_v<Field>;

template <class Field>
QJsonValue Writer::valueOf(const Field& field) {
  if constexpr (std::is_same_v<Field, bool> || std::is_same_v<Field, QString>) {
    return field;
  } else if constexpr (std::is_same_v<Field, std::string>) {
    return toText(field);
  } else if constexpr (std::is_same_v<Field, Day>) {
    return field.number();
  } else if constexpr (Number<Field>) {
    return static_cast<qint64>(field);
  } else if constexpr (Optional<Field>) {
    return field ? valueOf(*field) : QJsonValue();
  } else if constexpr (std::ranges::range<Field>) {
    QJsonArray items;
    for (const auto& item : field) items << valueOf(item);
    return items;
  } else {
    Writer writer;
    // One list of the fields serves both ways, and a Writer changes nothing.
    describe(const_cast<Field&>(field), writer);
    return writer.json;
  }
}

template <class Field>
void Reader::read(const QJsonValue& value, Field& field) {
  if constexpr (std::is_same_v<Field, bool>) {
    field = value.toBool();
  } else if constexpr (std::is_same_v<Field, QString>) {
    field = value.toString();
  } else if constexpr (std::is_same_v<Field, std::string>) {
    field = value.toString().toStdString();
  } else if constexpr (std::is_same_v<Field, Day>) {
    field = Day(value.toInt());
  } else if constexpr (Number<Field>) {
    field = static_cast<Field>(value.toInteger());
  } else if constexpr (Optional<Field>) {
    field.reset();
    if (!value.isNull()) read(value, field.emplace());
  } else if constexpr (std::ranges::range<Field>) {
    field.clear();
    for (const auto& stored : value.toArray()) {
      typename Field::value_type item{};
      read(stored, item);
      field.insert(field.end(), std::move(item));
    }
  } else {
    Reader reader{value.toObject()};
    describe(field, reader);
  }
}

void checkColumns(const Inputs& inputs) {
  const Schema& schema = inputs.schema;
  const Conventions& conventions = inputs.conventions;
  Columns named = concatenated<Columns>({schema.key, schema.tracked, inputs.pairing.tableOnly});
  for (const std::optional<std::size_t> column : {schema.modifyTime, inputs.pairing.deletedColumn})
    named.push_back(column.value_or(0));
  for (const Bookkeeping& column : conventions.bookkeeping) {
    if (column.recipe)
      std::ranges::remove_copy(column.recipe->columns, std::back_inserter(named), HashRecipe::startColumn);
  }
  const auto exists = [&](const std::string& name) {
    return std::ranges::count(schema.names, name) > 0 || name == conventions.startColumn ||
           name == conventions.endColumn || conventions.findBookkeeping(name);
  };
  requireSound(!schema.key.empty() && std::ranges::max(named) < schema.size() && schema.types.size() == schema.size() &&
               (schema.comparedAs.empty() || schema.comparedAs.size() == schema.size()) &&
               std::ranges::all_of(conventions.columnOrder, exists));
}

template <class Change>
void forEachPath(InputOptions& options, Change change) {
  for (const OptionSpec& spec : optionSpecs()) {
    if (InputOptions::Text& path = options.*spec.field; path && spec.takesPath()) change(*path);
  }
  for (const PathListSpec& spec : pathListSpecs()) std::ranges::for_each(options.*spec.field, change);
  if (options.otherTable) change(*options.otherTable);
}

}  // namespace

std::size_t indexFrom(const QJsonValue& value, std::size_t limit) {
  const auto index = static_cast<std::size_t>(value.toInteger(-1));
  requireSound(index < limit);
  return index;
}

Day plausibleDayFrom(const QJsonValue& value) {
  const Day day(value.toInt(Day::open().number()));
  requireSound(day.isPlausible());
  return day;
}

QJsonObject jsonOf(const InputOptions& options, const QString& folder) {
  InputOptions relative = options;
  forEachPath(relative, [&](QString& path) {
    if (!path.startsWith(u":/")) path = QDir(folder).relativeFilePath(QFileInfo(path).absoluteFilePath());
  });
  QJsonObject json = QJsonObject::fromVariantMap(namedValuesOf(relative));
  if (relative.otherTable) json["other-table"] = *relative.otherTable;
  return json;
}

InputOptions optionsFrom(const QJsonObject& json, const QString& folder) {
  InputOptions options = optionsWith(json.toVariantMap());
  if (json.contains("other-table")) options.otherTable = json["other-table"].toString();
  forEachPath(options, [&](QString& path) { path = QDir::cleanPath(QDir(folder).filePath(path)); });
  return options;
}

QJsonObject jsonOf(const Inputs& inputs) { return Writer::valueOf(inputs).toObject(); }

Inputs inputsFrom(const QJsonObject& json) {
  Inputs inputs;
  Reader::read(json, inputs);
  checkColumns(inputs);
  for (const std::optional<Day> day : {std::optional(inputs.loadedOn + 1), inputs.until, inputs.dumpedOn})
    requireSound(!day || day->isPlausible());
  requireSound(inputs.until.value_or(inputs.loadedOn) >= inputs.loadedOn || !inputs.tableDays.empty());
  return inputs;
}

QJsonObject jsonOf(const InputFile& file) {
  const QDir folder = QFileInfo(QDir::cleanPath(file.path)).dir();
  InputFile named{QFileInfo(QDir::cleanPath(file.path)).fileName(),
                  file.parts,
                  file.role,
                  {},
                  {},
                  {},
                  file.days,
                  file.orderColumns,
                  file.orderedByTime,
                  file.dateOrder,
                  file.edition,
                  file.holdsEdits,
                  file.capture,
                  file.zone};
  for (InputFile::Part& part : named.parts)
    part.path = folder.relativeFilePath(QFileInfo(part.path).absoluteFilePath());
  return Writer::valueOf(named).toObject();
}

InputFile fileFrom(const QJsonObject& json) {
  InputFile file;
  Reader::read(json, file);
  return file;
}

}  // namespace zl
