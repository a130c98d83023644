#pragma once

#include "host/ocalls.h"
#include "jni/java.h"

namespace cloister {

// An Authority.Storage, for one native call on one thread. What it throws stays pending in Java
// while the enclave unwinds, and so reaches the caller unchanged.
class JavaStorage : public Storage {
 public:
  // Looks up the interface's methods, once, when the library loads.
  static void bind(JNIEnv* env);

  // With a null `storage`, every ocall fails.
  JavaStorage(JNIEnv* env, jobject storage) : env_(env), storage_(storage) {}

  std::optional<Bytes> load(const ObjectId& id) override;
  void store(ByteView object) override;

 private:
  void require_usable() const;

  JNIEnv* env_;
  jobject storage_;
};

}  // namespace cloister
