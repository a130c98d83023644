#include "jni/java.h"

#include <pthread.h>

#include <new>

namespace cloister::java {
namespace {

// The JVM's guard pages, an ocall's piece or blst's scratch space, and the core's own frames.
constexpr uintptr_t kStackNeeded = 160 * 1024;

uintptr_t lowest_stack_address() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) throw std::bad_alloc();
  void* lowest;
  size_t size;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<uintptr_t>(lowest);
}

}  // namespace

void set_pending(JNIEnv* env, const char* class_name, const char* message) noexcept {
  if (env->ExceptionCheck()) return;
  // A message may quote a path, and JNI's behaviour is undefined for text that is not its own UTF-8.
  char ascii[1024] = {};
  for (size_t i = 0; i + 1 < sizeof ascii && message[i] != '\0'; i++) {
    ascii[i] = message[i] >= ' ' && message[i] <= '~' ? message[i] : '?';
  }
  if (jclass type = env->FindClass(class_name)) env->ThrowNew(type, ascii);
}

void raise(JNIEnv* env, const char* class_name, const char* message) {
  set_pending(env, class_name, message);
  throw Thrown{};
}

void check(JNIEnv* env) {
  if (env->ExceptionCheck()) throw Thrown{};
}

void require_stack(JNIEnv* env) {
  static thread_local const uintptr_t lowest = lowest_stack_address();
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - lowest < kStackNeeded) {
    raise(env, "java/lang/StackOverflowError", "too little stack is left to call the enclave");
  }
}

size_t length(JNIEnv* env, jbyteArray array) {
  if (array == nullptr) raise(env, "java/lang/NullPointerException", "an array is null");
  return static_cast<size_t>(env->GetArrayLength(array));
}

LocalArray::LocalArray(JNIEnv* env, ByteView bytes)
    : LocalArray(env, env->NewByteArray(static_cast<jsize>(bytes.size()))) {
  check(env);
  env->SetByteArrayRegion(array_, 0, static_cast<jsize>(bytes.size()), reinterpret_cast<const jbyte*>(bytes.data()));
}

Range::Range(JNIEnv* env, jbyteArray array, jint offset, jint size)
    : array_(array), offset_(static_cast<size_t>(offset)), size_(static_cast<size_t>(size)) {
  size_t whole = length(env, array);
  if (offset_ > whole || size_ > whole - offset_) {
    raise(env, "java/lang/ArrayIndexOutOfBoundsException", "a range is outside its array");
  }
}

Pinned::Pinned(JNIEnv* env, const Range& range, Role role)
    : env_(env),
      range_(range),
      role_(role),
      start_(static_cast<uint8_t*>(env->GetPrimitiveArrayCritical(range.array_, nullptr))) {
  if (start_ == nullptr) throw std::bad_alloc();
}

}  // namespace cloister::java
