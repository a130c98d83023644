package org.cloister.crypto.internal.enclave;

import static org.cloister.crypto.CloisterException.damaged;
import static org.cloister.crypto.CloisterException.invalidInput;
import static org.cloister.crypto.CloisterException.noAccess;
import static org.cloister.crypto.CloisterException.syncing;
import static org.cloister.crypto.CloisterException.unsupported;

import org.cloister.crypto.CloisterException;

/** Puts the authority's refusals into words. The numbers are those of {@code util/status.h}. */
final class Refusals {
    private static final int AUTHORITY_DOES_NOT_OPEN = 32;
    private static final int FOREIGN_PARENT = 33;
    private static final int TOO_MANY_PARENTS = 34;
    private static final int NO_CHANGE = 35;
    private static final int TOO_LARGE = 36;
    private static final int BAD_NAME = 37;
    private static final int BAD_ADDRESS = 38;
    private static final int BAD_ROSTER = 39;
    private static final int STALE_GENERATION = 40;
    private static final int BAD_APPROVAL = 41;
    private static final int NOT_APPROVED = 42;
    private static final int STALE_EPOCH = 43;
    private static final int GROUP_ID_USED = 44;
    private static final int GROUP_NAME_USED = 45;
    private static final int UNKNOWN_GROUP = 46;
    private static final int GROUP_DELETED = 47;
    private static final int ALREADY_MEMBER = 48;
    private static final int GROUP_TOO_LARGE = 50;
    private static final int TOO_MANY_PARTITIONS = 51;
    private static final int ALREADY_ENROLLED = 52;
    private static final int TOO_MANY_DEVICES = 53;
    private static final int BAD_DEVICE = 54;
    private static final int TOO_MANY_RESETS = 55;
    private static final int BRANCHES_TOO_LARGE = 56;
    private static final int UNTRUSTED_PEER = 80;
    private static final int UNAPPROVED_SENDER = 81;
    private static final int NOT_THIS_RECEIVER = 82;
    private static final int BAD_HANDOVER = 83;
    private static final int TOO_MANY_ENCLAVES = 84;
    private static final int PROTECTED = 85;
    private static final int BAD_BACKUP = 86;
    private static final int STALE_ATTRIBUTE_EPOCH = 97;
    private static final int ALREADY_GRANTED = 98;
    private static final int HOLDING_TOO_LARGE = 99;
    private static final int TOO_MANY_HOLDERS = 100;
    private static final int TOO_MANY_ATTRIBUTE_EPOCHS = 101;
    private static final int NO_MONITOR = 112;
    private static final int NOT_CERTIFIED = 113;

    private Refusals() {}

    static CloisterException explain(int status) {
        return switch (status) {
            case Status.MALFORMED ->
                invalidInput("The enclave refused a malformed or oversized request. Make it again, in smaller steps.");
            case Status.NOT_AUTHENTIC ->
                damaged("A record of the team failed verification in the enclave. Restore it from a backup.");
            case Status.MISSING_OBJECT ->
                syncing("A record of the team has not arrived. Let the team folder sync, and try again.");
            case Status.OUT_OF_MEMORY ->
                unsupported("The change is too large for the enclave's memory. Make it in smaller steps.");
            case Status.UNSUPPORTED ->
                unsupported("This enclave does not support that request, or the version of a record that it needs.");
            case AUTHORITY_DOES_NOT_OPEN ->
                damaged("The team's sealed authority does not open. It may belong to another enclave or"
                        + " machine, or be damaged. Administer the team where it was created, or restore the"
                        + " profile there from a backup.");
            case FOREIGN_PARENT ->
                damaged("The log entry to build on was not signed by this team. Check that this is the team's"
                        + " own folder, or restore it from a backup.");
            case TOO_MANY_PARENTS ->
                invalidInput("One merge takes at most 8 branches of the log. Merge them in several steps.");
            case NO_CHANGE -> invalidInput("There is nothing to change. Name at least one person or change.");
            case TOO_LARGE ->
                invalidInput(
                        "The changes would pass the 2 MiB that one log entry holds. Make them in smaller" + " steps.");
            case BAD_NAME -> invalidInput("A name has 1 to 128 bytes and no control characters. Choose another.");
            case BAD_ADDRESS ->
                invalidInput("An address is not a lower-case e-mail address of at most 254 bytes, without spaces."
                        + " Correct it and try again.");
            case BAD_ROSTER ->
                invalidInput("The list of people is out of order, repeats someone, or is not as long as its change"
                        + " says. Make the change again.");
            case STALE_GENERATION ->
                invalidInput("Someone in this change was reset or left the team after it was prepared. Make the"
                        + " change again; a device must ask to join again.");
            case BAD_APPROVAL ->
                noAccess("An approval is damaged, or was not signed by this team's auditor for this team. Ask"
                        + " the auditor for a new one.");
            case NOT_APPROVED ->
                noAccess("This change lets someone in, and the auditor has not approved it. Ask the auditor to"
                        + " approve it.");
            case STALE_EPOCH ->
                noAccess("The group's key has changed since this addition was prepared, which voids any"
                        + " approval of it. Make the addition again.");
            case GROUP_ID_USED ->
                invalidInput("This group has been created before. Make a new change to create another.");
            case GROUP_NAME_USED -> invalidInput("The team already has a group of that name. Choose another.");
            case UNKNOWN_GROUP -> invalidInput("The team has no such group. List its groups to check the name.");
            case GROUP_DELETED ->
                invalidInput("That group has been deleted, and takes no further change. Create a new one.");
            case ALREADY_MEMBER ->
                invalidInput("Someone in the list is already a member of the group. Leave them out and try again.");
            case GROUP_TOO_LARGE ->
                invalidInput("A group has at most 10,000,000 members. Spread them over several groups.");
            case TOO_MANY_PARTITIONS ->
                invalidInput("The group has too many small partitions to take this change. Repartition it, and try"
                        + " again.");
            case ALREADY_ENROLLED -> invalidInput("That device is already enrolled, and needs no second approval.");
            case TOO_MANY_DEVICES ->
                invalidInput(
                        "A person has at most 64 devices. Reset them, and enrol the devices that they still" + " use.");
            case BAD_DEVICE ->
                invalidInput("The device's public key is not usable. Have the person ask to join again.");
            case TOO_MANY_RESETS ->
                invalidInput("One log entry resets or expels at most 20,000 people. Do it in smaller steps.");
            case BRANCHES_TOO_LARGE ->
                unsupported("The branches have added and removed more than 1,000,000 people, reset more than 20,000, or"
                        + " changed more than 5,000 groups, which is too many to merge without the state of both. Put"
                        + " that back from a copy of the team's folder.");
            case UNTRUSTED_PEER ->
                noAccess("The other side is not proved to be the approved enclave on SGX hardware, outside debug"
                        + " mode. A protected authority moves only between such enclaves.");
            case UNAPPROVED_SENDER ->
                noAccess("The auditor's approval does not name the enclave that holds the authority. Attest that"
                        + " enclave, and have the replication approved again.");
            case NOT_THIS_RECEIVER ->
                damaged("The key of this profile's replication request does not open here. Make a new request.");
            case BAD_HANDOVER ->
                damaged("The authority that was sent fails verification in the enclave. Make a new request.");
            case TOO_MANY_ENCLAVES ->
                unsupported("The authority has been through 64 builds of the enclave, and can enter no further one."
                        + " Keep the present build.");
            case PROTECTED ->
                unsupported("A protected enclave neither backs up an authority nor restores one. Replicate it to"
                        + " a second administrator instead.");
            case BAD_BACKUP -> damaged("The authority in the backup is damaged. Use another copy of the backup.");
            case STALE_ATTRIBUTE_EPOCH ->
                noAccess("The attribute epoch has changed since this grant was prepared, which voids any approval"
                        + " of it. Make the grant again.");
            case ALREADY_GRANTED -> invalidInput("That person holds exactly these terms already.");
            case HOLDING_TOO_LARGE ->
                invalidInput("One person's attributes and key policy take at most 4 KiB together. Grant fewer.");
            case TOO_MANY_HOLDERS ->
                invalidInput("At most 2,000 people in a team hold attributes or a key policy. Ungrant someone, or"
                        + " share with a group instead.");
            case TOO_MANY_ATTRIBUTE_EPOCHS ->
                invalidInput("The team has had 4,096 attribute epochs, and makes no further grant. Those that it"
                        + " has made can still be used and taken away. For more, start a new team.");
            case NO_MONITOR ->
                unsupported("A two-person team gives no keys to machines, since they are not logged. Make another team"
                        + " for machines.");
            case NOT_CERTIFIED ->
                noAccess("The auditor has not certified those attributes for any machine. Ask the auditor to.");
            default -> throw Status.unexpected(status);
        };
    }
}
