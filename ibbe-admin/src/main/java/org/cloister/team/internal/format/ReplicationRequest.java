package org.cloister.team.internal.format;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.Code;

/** An enclave's request that the authority be sent to a key that it has just drawn. Its code says whose it is. */
public record ReplicationRequest(Statement statement, PublicKeys receiver) {
    public static ReplicationRequest read(Id team, byte[] record) throws CloisterException {
        Fields fields = Fields.of(Kind.REPLICATION_REQUEST, record);
        Statement statement = Statement.read(record, fields);
        fields.check(fields.id(5).equals(team));
        return fields.end(new ReplicationRequest(statement, fields.publicKeys(6)));
    }

    public Id id() {
        return statement.id();
    }

    public Code code() {
        return Code.of(Context.of("replication-code", id().bytes()));
    }

    /** How the log tells that it was granted. */
    public Change change() {
        return Change.replicate(statement.administrator(), receiver);
    }
}
