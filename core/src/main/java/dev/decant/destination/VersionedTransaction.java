package dev.decant.destination;

import java.io.IOException;
import java.util.List;

/** A transaction at a destination that keeps a table's earlier versions. */
public interface VersionedTransaction extends Transaction {

    /** How many versions a table keeps, counting the present one, until it is told otherwise. */
    int DEFAULT_VERSIONS = 3;

    /** Makes the table keep so many from now on, and deletes any beyond that. */
    void keepVersions(int count) throws IOException;

    /** How many the table will keep after this run. */
    int versionsToKeep() throws IOException;

    /** Makes the coming commit delete every version before it. */
    void forgetVersions();

    /** The records of the versions that were undone since the table's last load; usually there are none. */
    List<Ledger> undone() throws IOException;
}
