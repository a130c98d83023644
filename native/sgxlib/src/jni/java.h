#pragma once

#include <jni.h>

#include "util/bytes.h"

// Java's values, checked before they are touched.
namespace cloister::java {

// Unwinds to the native method, whose caller then gets the exception that is pending in Java.
struct Thrown {};

// Leaves an exception pending, unless one already is.
void set_pending(JNIEnv* env, const char* class_name, const char* message) noexcept;

[[noreturn]] void raise(JNIEnv* env, const char* class_name, const char* message);

// Throws Thrown if the last JNI call left an exception.
void check(JNIEnv* env);

// Raises StackOverflowError while there is still room to: overflowing in native code is fatal.
void require_stack(JNIEnv* env);

size_t length(JNIEnv* env, jbyteArray array);

template <typename Buffer>
Buffer copy_of(JNIEnv* env, jbyteArray array) {
  Buffer copy(length(env, array), 0);
  env->GetByteArrayRegion(array, 0, static_cast<jsize>(copy.size()), reinterpret_cast<jbyte*>(copy.data()));
  return copy;
}

// A byte[] that is dropped with its scope, since one call may make millions.
class LocalArray {
 public:
  LocalArray(JNIEnv* env, jbyteArray array) : env_(env), array_(array) {}
  LocalArray(JNIEnv* env, ByteView bytes);
  LocalArray(const LocalArray&) = delete;
  LocalArray& operator=(const LocalArray&) = delete;
  ~LocalArray() { env_->DeleteLocalRef(array_); }

  jbyteArray get() const { return array_; }

 private:
  JNIEnv* env_;
  jbyteArray array_;
};

// A part of a byte[] that lies inside it.
class Range {
 public:
  Range(JNIEnv* env, jbyteArray array, jint offset, jint size);

 private:
  friend class Pinned;

  jbyteArray array_;
  size_t offset_;
  size_t size_;
};

// A range's bytes in place. The garbage collector may wait for it: be brief, and call no JNI
// function while one exists.
class Pinned {
 public:
  // A JVM may hand out a copy of the whole array. Only an output's is written back, so that an
  // input in the same array does not undo it.
  enum Role : jint { kInput = JNI_ABORT, kOutput = 0 };

  Pinned(JNIEnv* env, const Range& range, Role role);
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  ~Pinned() { env_->ReleasePrimitiveArrayCritical(range_.array_, start_, role_); }

  MutableByteView bytes() const { return {start_ + range_.offset_, range_.size_}; }

 private:
  JNIEnv* env_;
  Range range_;
  Role role_;
  uint8_t* start_;
};

}  // namespace cloister::java
