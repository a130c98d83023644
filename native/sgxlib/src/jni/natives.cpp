// The native methods of org.cloister.crypto.internal.enclave.Natives, which documents them.
#include <iterator>
#include <stdexcept>

#include "heap_meter.h"
#include "jni/java.h"
#include "jni/java_storage.h"
#include "jni/registry.h"

namespace cloister {
namespace {

// Never destroyed: daemon threads may still be calling while the process exits.
Registry& registry = *new Registry;

// No C++ exception may unwind into the JVM.
template <typename Action>
auto guarded(JNIEnv* env, Action action) noexcept -> decltype(action()) {
  try {
    java::require_stack(env);
    return action();
  } catch (const java::Thrown&) {
  } catch (const std::bad_alloc&) {
    java::set_pending(env, "java/lang/OutOfMemoryError", "no native memory is left");
  } catch (const std::exception& failure) {
    java::set_pending(env, "org/cloister/crypto/internal/enclave/EnclaveFailure", failure.what());
  } catch (...) {
    java::set_pending(env, "java/lang/IllegalStateException", "the enclave's reply is out of bounds");
  }
  return decltype(action())();
}

std::shared_ptr<Enclave> find(JNIEnv* env, jlong number) {
  std::shared_ptr<Enclave> enclave = registry.find(number);
  if (!enclave) java::raise(env, "java/lang/IllegalStateException", "the engine is closed");
  return enclave;
}

jlong open_software_native(JNIEnv* env, jclass) {
  return guarded(env, [&] { return registry.add(open_software()); });
}

jlong open_sgx_native(JNIEnv* env, jclass, jbyteArray loader, jbyteArray signed_enclave, jboolean simulated) {
  return guarded(env, [&] {
    auto loader_path = java::copy_of<std::string>(env, loader);
    auto enclave_path = java::copy_of<std::string>(env, signed_enclave);
    return registry.add(open_sgx(loader_path, enclave_path, simulated));
  });
}

void close_native(JNIEnv* env, jclass, jlong number) {
  guarded(env, [&] { registry.remove(number); });
}

jlong take_heap_peak_native(JNIEnv*, jclass) { return take_heap_peak(); }

template <auto transform>
jint chunks_native(JNIEnv* env, jclass, jlong number, jlong key, jlong first, jbyteArray in, jint in_offset,
                   jint in_size, jbyteArray out, jint out_offset, jint out_size) {
  return guarded(env, [&] {
    std::shared_ptr<Enclave> enclave = find(env, number);
    java::Range in_range(env, in, in_offset, in_size);
    java::Range out_range(env, out, out_offset, out_size);
    java::Pinned input(env, in_range, java::Pinned::kInput);
    java::Pinned output(env, out_range, java::Pinned::kOutput);
    return static_cast<jint>((*enclave.*transform)(key, first, input.bytes(), output.bytes()));
  });
}

jint call_native(JNIEnv* env, jclass, jlong number, jbyteArray request, jbyteArray reply, jobject storage) {
  return guarded(env, [&] {
    std::shared_ptr<Enclave> enclave = find(env, number);
    // Copies, since an ocall runs Java, which a pinned array forbids.
    auto input = java::copy_of<SecretBytes>(env, request);
    SecretBytes output(java::length(env, reply));
    JavaStorage java_storage(env, storage);
    size_t size = 0;
    Status status = enclave->call(input, output, size, java_storage);
    java::check(env);
    if (status != Status::kOk) return -static_cast<jint>(status);
    ByteView used = ByteView(output).first(size);
    env->SetByteArrayRegion(reply, 0, static_cast<jsize>(size), reinterpret_cast<const jbyte*>(used.data()));
    return static_cast<jint>(size);
  });
}

template <typename Function>
JNINativeMethod method(const char* name, const char* signature, Function* function) {
  return {const_cast<char*>(name), const_cast<char*>(signature), reinterpret_cast<void*>(function)};
}

// Registering at load makes a signature that has drifted fail at once.
void register_natives(JNIEnv* env) {
  const JNINativeMethod methods[] = {
      method("openSoftware", "()J", open_software_native),
      method("openSgx", "([B[BZ)J", open_sgx_native),
      method("close", "(J)V", close_native),
      method("takeHeapPeak", "()J", take_heap_peak_native),
      method("sealChunks", "(JJJ[BII[BII)I", chunks_native<&Enclave::seal_chunks>),
      method("openChunks", "(JJJ[BII[BII)I", chunks_native<&Enclave::open_chunks>),
      method("call", "(J[B[BLorg/cloister/crypto/internal/scheme/Authority$Storage;)I", call_native),
  };
  jclass natives = env->FindClass("org/cloister/crypto/internal/enclave/Natives");
  java::check(env);
  env->RegisterNatives(natives, methods, std::size(methods));
  java::check(env);
  JavaStorage::bind(env);
}

}  // namespace
}  // namespace cloister

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void*) {
  JNIEnv* env;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_10) != JNI_OK) return JNI_ERR;
  cloister::guarded(env, [&] { cloister::register_natives(env); });
  return JNI_VERSION_10;
}
