package dev.decant.cli;

import dev.decant.duck.Sql;
import dev.decant.options.CommitOptions.Mode;

/** Folders and buckets share all but their storage. */
class FolderContractTest extends DestinationContract {
    @Override
    String to() {
        return "./lake";
    }

    @Override
    boolean honours(Mode mode) {
        return mode != Mode.MERGE;
    }

    @Override
    boolean editsRows() {
        return false;
    }

    @Override
    String stored(String table) {
        return "read_parquet(" + Sql.literal(folder + "/lake/" + table + "/**/*.parquet") + ", union_by_name = true)";
    }
}
