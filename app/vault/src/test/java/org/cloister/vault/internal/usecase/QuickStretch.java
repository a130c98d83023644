package org.cloister.vault.internal.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.bouncycastle.util.Arrays;
import org.cloister.crypto.internal.record.Id;
import org.cloister.vault.internal.password.Stretch;

/** One hash in place of Argon2id. Its scrypt is the real one, as Cryptomator must open those files, but runs once. */
final class QuickStretch implements Stretch {
    private record Input(Id password, Id salt, int cost, int blockSize) {}

    private final Map<Input, byte[]> scrypted = new ConcurrentHashMap<>();

    @Override
    public void derive(Argon2Parameters parameters, byte[] password, byte[] key) {
        System.arraycopy(
                Id.hash(Arrays.concatenate(parameters.getSalt(), password)).bytes(), 0, key, 0, key.length);
    }

    @Override
    public byte[] scrypt(CharSequence password, byte[] salt, int cost, int blockSize) {
        Input input = new Input(Id.hash(password.toString().getBytes(UTF_8)), Id.hash(salt), cost, blockSize);
        return scrypted.computeIfAbsent(input, _ -> REAL.scrypt(password, salt, cost, blockSize))
                .clone();
    }
}
