package org.cloister.vault.internal.keyring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.record.Envelope;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.SignedRecord;

/**
 * A group or a policy that has been given keys of a vault. Whoever was in it, or met it, at this height of its team's
 * log or later could have kept them.
 */
public record Exposure(Grant grant, long height) {
    /** The earliest of each, among the valid epochs of one owner key that are in storage. */
    public static List<Exposure> allIn(KeyringFolder storage, VaultKey vault) throws IOException {
        Map<Id, AccessList> lists = new HashMap<>();
        for (byte[] bytes : storage.lists().readAll(new ArrayList<>()).values()) {
            AccessList.readAny(bytes)
                    .filter(list -> list.vault().equals(vault))
                    .ifPresent(list -> lists.put(list.id(), list));
        }
        List<Exposure> all = new ArrayList<>();
        storage.epochs().readEach(new ArrayList<>(), (_, bytes) -> {
            for (Seat seat : seatsIn(bytes, lists)) {
                all.add(new Exposure(seat.grant(), seat.teamEpoch().height()));
            }
        });
        all.sort(Comparator.comparingLong(Exposure::height));
        List<Exposure> earliest = new ArrayList<>();
        for (Exposure each : all) {
            if (earliest.stream().map(Exposure::grant).noneMatch(each.grant()::isForSameReadersAs)) {
                earliest.add(each);
            }
        }
        return earliest;
    }

    private static List<Seat> seatsIn(byte[] epoch, Map<Id, AccessList> lists) {
        Optional<SignedRecord> record = Envelope.parse(epoch).flatMap(Envelope::verifySelfSigned);
        try {
            return record.isEmpty()
                    ? List.of()
                    : EpochRecord.read(record.get(), lists).seats();
        } catch (CloisterException _) {
            return List.of(); // It is forged, or of another owner key.
        }
    }
}
