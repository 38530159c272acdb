#include "core/io/read/text_stream.h"

#include <zlib.h>

#include <QFileInfo>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {

std::unique_ptr<QFile> openInput(const QString& path) {
  auto file = std::make_unique<QFile>(path);
  if (file->open(QIODevice::ReadOnly)) return file;
  if (!QFileInfo::exists(path)) throw UserError(path, 0, say("there is no such file. Check the path."));
  throw UserError(path, 0, say("cannot be read (%1). Check the path and its permissions.", file->errorString()));
}

void refuseIfOverpacked(const QString& path, std::size_t packedBytes, std::size_t unpackedBytes) {
  constexpr std::size_t mostTimes = 400;
  constexpr std::size_t harmlessBytes = std::size_t{64} << 20;
  if (unpackedBytes > std::max(harmlessBytes, packedBytes * mostTimes))
    throw UserError(
        path, 0,
        say("it unpacks to over %1 times its size, as no table does. If it is one, unpack it or save it as CSV.",
            mostTimes));
}

TextStream::TextStream(std::unique_ptr<QFile> file, const std::string& encoding)
    : file_(std::move(file)),
      fileSize_(static_cast<std::size_t>(file_->size())),
      modified_(file_->fileTime(QFile::FileModificationTime)) {
  if (!encoding.empty()) decoder_ = std::make_unique<QStringDecoder>(encoding.c_str());
  if (decoder_ && !decoder_->isValid())
    throw UserError(say("--encoding: %1 is not known. Try UTF-8, GB18030 or windows-1252.", cited(encoding)));
  if (file_->peek(2) != "\x1F\x8B" && !path().endsWith(u".deflate")) return;
  zipped_.reset(new z_stream{}, [](z_stream* stream) {
    inflateEnd(stream);
    delete stream;
  });
  constexpr int eitherHeader = MAX_WBITS + 32;
  if (inflateInit2(zipped_.get(), eitherHeader) != Z_OK) throw std::bad_alloc();
  zippedBytes_.resize(1 << 16);
}

std::size_t TextStream::readStored(char* bytes, std::size_t size) {
  const qint64 count = file_->read(bytes, static_cast<qint64>(size));
  if (count < 0) throw UserError(path(), 0, say("reading failed (%1).", file_->errorString()));
  bytesRead_ += static_cast<std::size_t>(count);
  const bool isAtEnd = std::cmp_less(count, size) && !file_->isSequential();
  if (isAtEnd &&
      (std::cmp_not_equal(file_->size(), fileSize_) || file_->fileTime(QFile::FileModificationTime) != modified_))
    throw UserError(path(), 0, say("it changed while it was being read. Wait until it is written, or give a copy."));
  return static_cast<std::size_t>(count);
}

std::size_t TextStream::readUnzipped(char* bytes, std::size_t size) {
  z_stream& stream = *zipped_;
  stream.next_out = reinterpret_cast<Bytef*>(bytes);
  stream.avail_out = static_cast<uInt>(size);
  while (stream.avail_out > 0) {
    if (stream.avail_in == 0) {
      stream.next_in = reinterpret_cast<Bytef*>(zippedBytes_.data());
      stream.avail_in = static_cast<uInt>(readStored(zippedBytes_.data(), zippedBytes_.size()));
    }
    if (stream.avail_in == 0 && !isInMember_) break;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw UserError(path(), 0, say("this gzip file is cut short or damaged. Copy or export it again."));
    isInMember_ = status == Z_OK;
    if (!isInMember_) inflateReset(&stream);
  }
  refuseIfOverpacked(path(), bytesRead_, bytesUnzipped_ += size - stream.avail_out);
  return size - stream.avail_out;
}

bool TextStream::readFirstLine(Buffer<char>& text) {
  const auto isBreak = [](char byte) { return byte == '\n' || byte == '\r'; };
  while (std::ranges::none_of(text, isBreak) && text.size() <= longestRowMegabytes << 20) {
    if (!readInto(text, text.size() + 1)) return false;
  }
  return true;
}

bool TextStream::readInto(Buffer<char>& text, std::size_t size) {
  const std::size_t before = text.size();
  text.resize(before + size);
  const std::size_t count = zipped_ ? readUnzipped(&text[before], size) : readStored(&text[before], size);
  text.resize(before + count);
  const QByteArrayView bytes(text.data() + before, static_cast<qsizetype>(count));
  if (const auto marked = std::exchange(hasBegun_, true) ? std::nullopt : QStringConverter::encodingForData(bytes)) {
    decoder_ = marked == QStringConverter::Utf8 ? nullptr : std::make_unique<QStringDecoder>(*marked);
    if (marked == QStringConverter::Utf8) text.erase(text.end() - bytes.size(), text.end() - bytes.size() + 3);
  }
  if (decoder_) {
    QByteArray utf8 = QString(decoder_->decode(bytes)).toUtf8();
    if (decoder_->hasError()) utf8.replace("\uFFFD", "\xFF");
    text.resize(before);
    text.insert(text.end(), utf8.cbegin(), utf8.cend());
  }
  return count > 0;
}

}  // namespace zl
