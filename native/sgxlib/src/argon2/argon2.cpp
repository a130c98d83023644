// The native method of org.cloister.crypto.internal.enclave.NativeArgon2. It is a library of its own because
// sodium_init() switches libsodium to this processor's fastest code, and the software engine must run the enclave's.
#include <sodium.h>

#include <new>

#include "jni/java.h"
#include "util/secret.h"

extern "C" JNIEXPORT jboolean Java_org_cloister_crypto_internal_enclave_NativeArgon2_argon2id(
    JNIEnv* env, jclass, jbyteArray password, jbyteArray salt, jint kibibytes, jint passes, jbyteArray key) {
  using namespace cloister;
  try {
    auto secret = java::copy_of<SecretBytes>(env, password);
    auto salt_bytes = java::copy_of<Bytes>(env, salt);
    SecretBytes stretched(java::length(env, key));
    if (sodium_init() < 0 || salt_bytes.size() != crypto_pwhash_argon2id_SALTBYTES || kibibytes < 0 || passes < 0 ||
        secret.empty() || stretched.empty() ||
        crypto_pwhash_argon2id(stretched.data(), stretched.size(), reinterpret_cast<const char*>(secret.data()),
                               secret.size(), salt_bytes.data(), passes, size_t{1024} * kibibytes,
                               crypto_pwhash_argon2id_ALG_ARGON2ID13) != 0) {
      return JNI_FALSE;
    }
    env->SetByteArrayRegion(key, 0, static_cast<jsize>(stretched.size()), reinterpret_cast<jbyte*>(stretched.data()));
    return JNI_TRUE;
  } catch (const java::Thrown&) {
  } catch (const std::bad_alloc&) {
  }
  return JNI_FALSE;
}
