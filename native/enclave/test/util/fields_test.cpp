#include "support/testing.h"
#include "util/reader.h"
#include "util/writer.h"

namespace cloister {
namespace {

const Bytes kFields = from_hex("010203040506070809101112131415000000026869");

void read_fields(ByteView input) {
  Reader in(input);
  EXPECT_EQ(in.u8(), 0x01);
  EXPECT_EQ(in.u16(), 0x0203);
  EXPECT_EQ(in.u32(), 0x04050607u);
  EXPECT_EQ(in.u64(), 0x0809101112131415u);
  EXPECT_EQ(to_hex(in.bytes()), "6869");
  in.finish();
}

TEST(Writer, WritesBigEndian) {
  Writer out;
  out.u8(0x01).u16(0x0203).u32(0x04050607).u64(0x0809101112131415).bytes(as_bytes("hi"));
  EXPECT_EQ(out.take(), kFields);
  EXPECT_EQ(out.size(), 0u);
}

TEST(Reader, ReadsBigEndian) { read_fields(kFields); }

TEST(Reader, RefusesEveryTruncationAndTrailingBytes) {
  for (size_t size = 0; size < kFields.size(); size++) {
    EXPECT_REFUSED(read_fields(ByteView(kFields).first(size)), Status::kMalformed);
  }
  EXPECT_REFUSED(read_fields(Writer().raw(kFields).u8(0)), Status::kMalformed);
}

TEST(View, RefusesRangesThatOverflow) {
  ByteView view(kFields);
  EXPECT_REFUSED(view.slice(2, SIZE_MAX), Status::kMalformed);
  EXPECT_REFUSED(view.slice(SIZE_MAX, 2), Status::kMalformed);
  EXPECT_REFUSED(view.from(view.size() + 1), Status::kMalformed);
  EXPECT_TRUE(view.from(view.size()).empty());
}

}  // namespace
}  // namespace cloister
