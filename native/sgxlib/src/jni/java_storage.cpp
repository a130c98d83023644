#include "jni/java_storage.h"

namespace cloister {
namespace {

jmethodID load_method;
jmethodID store_method;

}  // namespace

void JavaStorage::bind(JNIEnv* env) {
  jclass type = env->FindClass("org/cloister/crypto/internal/scheme/Authority$Storage");
  java::check(env);
  load_method = env->GetMethodID(type, "load", "([B)[B");
  java::check(env);
  store_method = env->GetMethodID(type, "store", "([B)V");
  java::check(env);
}

std::optional<Bytes> JavaStorage::load(const ObjectId& id) {
  require_usable();
  java::LocalArray argument(env_, id);
  java::LocalArray object(env_, static_cast<jbyteArray>(env_->CallObjectMethod(storage_, load_method, argument.get())));
  java::check(env_);
  if (object.get() == nullptr) return std::nullopt;
  return java::copy_of<Bytes>(env_, object.get());
}

void JavaStorage::store(ByteView object) {
  require_usable();
  java::LocalArray argument(env_, object);
  env_->CallVoidMethod(storage_, store_method, argument.get());
  java::check(env_);
}

void JavaStorage::require_usable() const {
  java::check(env_);
  require(storage_ != nullptr, Status::kHostFailed);
}

}  // namespace cloister
