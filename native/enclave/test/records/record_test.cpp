#include "records/record_reader.h"
#include "records/record_writer.h"
#include "support/testing.h"

namespace cloister::records {
namespace {

Bytes branch_of(const std::string& fields_in_hex) {
  Bytes fields = from_hex(fields_in_hex);
  return Writer().raw(as_bytes("CLST")).u8(1).u8(129).u32(10 + fields.size()).raw(fields).take();
}

// Field 1 once, and flag 2.
Status reading(const Bytes& record) {
  return status_of([&] {
    Fields fields = read_unsigned(record, Kind::kBranch);
    fields.one(1);
    fields.flag(2);
    fields.finish();
  });
}

TEST(Record, IsWrittenAsSpecified) {
  EXPECT_EQ(to_hex(RecordWriter(Kind::kBranch).field(1, Bytes{0xaa}).flag(2, true).flag(3, false).finish()),
            "434c53540181000000150100000001aa0200000000");

  ed25519::SigningKey key{SecretKey()};
  Bytes record = RecordWriter(Kind::kEntry).field(1, Bytes{0xaa}).sign(key, Id{1}, {5, {Id{2}}});
  EXPECT_EQ(to_hex(ByteView(record).first(record.size() - 64)), "434c53540102000000ba" + to_hex(Id{1}) +
                                                                    "00000000000000050001" + to_hex(Id{2}) +
                                                                    to_hex(key.public_key()) + "0100000001aa");
}

TEST(Record, FieldsAreReadStrictly) {
  EXPECT_EQ(reading(branch_of("0100000001aa0200000000")), Status::kOk);
  for (const char* fields : {"", "0200000000", "02000000000100000000", "01000000000100000000", "01000000000300000000",
                             "01000000000200000001aa", "0100000002aa", "01ffffffff", "010000000002"}) {
    EXPECT_EQ(reading(branch_of(fields)), Status::kMalformed) << fields;
  }
}

TEST(Record, ThePrefixIsReadStrictly) {
  for (size_t i = 0; i < kPrefixSize; i++) {
    Bytes record = branch_of("0100000000");
    record[i] ^= 2;
    EXPECT_EQ(reading(record), i == 4 ? Status::kUnsupported : Status::kMalformed);
  }
}

TEST(Record, TheSignatureCoversEveryByte) {
  ed25519::SigningKey key{SecretKey()};
  RecordWriter writer = RecordWriter(Kind::kEntry).field(1, Bytes{0xaa});
  Bytes record = writer.sign(key, Id{1}, {5, {Id{2}}});
  auto status = [&](ByteView bytes) {
    return status_of([&] { read_signed(bytes, Kind::kEntry, Id{1}, key.public_key()); });
  };
  EXPECT_EQ(status(record), Status::kOk);
  for (size_t i = kPrefixSize; i < record.size(); i++) {
    Bytes altered = record;
    altered[i] ^= 1;
    EXPECT_EQ(status(altered), Status::kNotAuthentic);
    EXPECT_EQ(status(ByteView(record).first(i)), Status::kMalformed);
  }
  EXPECT_EQ(status(writer.sign(key, Id{1}, {uint64_t{1} << 63, {}})), Status::kMalformed);
}

TEST(Record, HasAtMostTwoMebibytes) {
  EXPECT_EQ(reading(RecordWriter(Kind::kBranch).field(1, Bytes(kMaxObjectSize - 15)).finish()), Status::kOk);
  EXPECT_REFUSED(RecordWriter(Kind::kBranch).field(1, Bytes(kMaxObjectSize - 14)).finish(), Status::kTooLarge);
}

TEST(Record, AConcatenationSplitsOnlyAtWholeRecords) {
  Bytes two = Writer().raw(branch_of("")).raw(branch_of("0100000000")).take();
  EXPECT_EQ(split(two).at(1).size(), 15u);
  EXPECT_REFUSED(split(ByteView(two).first(two.size() - 1)), Status::kMalformed);
  EXPECT_REFUSED(split(from_hex("434c5354018100000000")), Status::kMalformed);
}

}  // namespace
}  // namespace cloister::records
