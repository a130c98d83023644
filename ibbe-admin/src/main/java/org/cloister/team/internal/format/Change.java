package org.cloister.team.internal.format;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.Holding;
import org.jspecify.annotations.Nullable;

/**
 * What an administrator asks of the enclave. The same bytes are what the auditor approves and what the log keeps.
 *
 * @param holding all that a grant or an ungrant leaves its person
 * @param registerHeads what a rotation of attributes has seen of the register of machines
 */
public record Change(
        Operation operation,
        @Nullable Id group,
        @Nullable String name,
        @Nullable Id epoch,
        @Nullable Integer partitionSize,
        @Nullable Roster people,
        @Nullable PublicKeys device,
        Holding holding,
        List<Id> registerHeads) {

    /** Stored as its place in this list, from 1. */
    public enum Operation {
        CREATE,
        ADD,
        REMOVE,
        ROTATE,
        REPARTITION,
        DELETE,
        ENROL,
        RESET,
        EXPEL,
        REPLICATE,
        GRANT,
        UNGRANT,
        ROTATE_ATTRIBUTES
    }

    /** One that is not about anyone's terms. */
    public Change(
            Operation operation,
            @Nullable Id group,
            @Nullable String name,
            @Nullable Id epoch,
            @Nullable Integer partitionSize,
            @Nullable Roster people,
            @Nullable PublicKeys device) {
        this(operation, group, name, epoch, partitionSize, people, device, Holding.NONE, List.of());
    }

    public static Change create(Id group, String name, Roster people) {
        return new Change(Operation.CREATE, group, name, null, null, people, null);
    }

    public static Change add(Group group, Roster people) {
        return new Change(Operation.ADD, group.id(), null, group.epoch(), null, people, null);
    }

    public static Change remove(Group group, Roster people) {
        return new Change(Operation.REMOVE, group.id(), null, null, null, people, null);
    }

    public static Change rotate(Group group) {
        return new Change(Operation.ROTATE, group.id(), null, null, null, null, null);
    }

    /** With a size of 0, partitions follow the group's size. */
    public static Change repartition(Group group, int size) {
        return new Change(Operation.REPARTITION, group.id(), null, null, size, null, null);
    }

    public static Change delete(Group group) {
        return new Change(Operation.DELETE, group.id(), null, null, null, null, null);
    }

    public static Change enrol(Device device) {
        return new Change(Operation.ENROL, null, null, null, null, Roster.of(device.identity()), device.keys());
    }

    public static Change reset(Roster people) {
        return new Change(Operation.RESET, null, null, null, null, people, null);
    }

    public static Change expel(Roster people) {
        return new Change(Operation.EXPEL, null, null, null, null, people, null);
    }

    /** The authority is copied to the enclave that holds these keys, whose administrator has this name. */
    static Change replicate(String administrator, PublicKeys receiver) {
        return new Change(Operation.REPLICATE, null, administrator, null, null, null, receiver);
    }

    /** It is good in that attribute epoch alone. A team that has had no grant has none. */
    public static Change grant(Identity person, @Nullable Id epoch, Holding holding) {
        return new Change(Operation.GRANT, null, null, epoch, null, Roster.of(person), null, holding, List.of());
    }

    public static Change ungrant(Identity person, Holding kept) {
        return new Change(Operation.UNGRANT, null, null, null, null, Roster.of(person), null, kept, List.of());
    }

    public static Change rotateAttributes(List<Id> registerHeads) {
        return new Change(Operation.ROTATE_ATTRIBUTES, null, null, null, null, null, null, Holding.NONE, registerHeads);
    }

    static Change read(byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.CHANGE, record);
        int operation = fields.u8(1);
        fields.check(operation >= 1 && operation <= Operation.values().length);
        Change change = new Change(
                Operation.values()[operation - 1],
                fields.has(2) ? fields.id(2) : null,
                fields.has(3) ? fields.text(3) : null,
                fields.has(4) ? fields.id(4) : null,
                fields.has(5) ? fields.u32(5) : null,
                fields.has(6) ? Roster.read(fields) : null,
                fields.has(9) ? fields.publicKeys(9) : null,
                HoldingFields.read(fields, 10),
                fields.all(12, fields::id));
        fields.check(change.hasWhatItNeeds());
        return fields.end(change);
    }

    /** The enclave refuses any other, but whoever has extracted its key would not. */
    private boolean hasWhatItNeeds() {
        boolean onePerson = people != null && people.size() == 1;
        return switch (operation) {
            case CREATE -> group != null && name != null && people != null;
            case ADD -> group != null && epoch != null && people != null;
            case REMOVE -> group != null && people != null;
            case ROTATE, DELETE -> group != null;
            case REPARTITION -> group != null && partitionSize != null;
            case ENROL -> onePerson && device != null;
            case RESET, EXPEL -> people != null;
            case REPLICATE -> name != null && device != null;
            case GRANT, UNGRANT -> onePerson;
            case ROTATE_ATTRIBUTES -> true;
        };
    }

    /** The device of an enrolment. */
    public Device enrolled() {
        return new Device(person(), requireNonNull(device));
    }

    /** The one person of an enrolment, a grant or an ungrant. */
    public Identity person() {
        return requireNonNull(people).inline().getFirst();
    }

    @SuppressWarnings("EnumOrdinal") // The order is the format.
    public byte[] bytes() {
        Draft draft = new Draft(Kind.CHANGE)
                .u8(1, operation.ordinal() + 1)
                .id(2, group)
                .text(3, name)
                .id(4, epoch);
        if (partitionSize != null) {
            draft.u32(5, partitionSize);
        }
        if (people != null) {
            people.writeTo(draft);
        }
        if (device != null) {
            draft.bytes(9, device.bytes());
        }
        HoldingFields.write(holding, draft, 10);
        return draft.all(12, registerHeads.stream().map(Id::bytes).toList()).unsigned();
    }
}
