package dev.decant.destination;

import java.io.IOException;

/** A destination's way to carry out each {@link Operation}. Nothing that it does shows before the commit. */
public interface TableEditor {
    void truncate() throws IOException;

    void truncateRejects() throws IOException;

    void deleteInputs(Operation.DeleteInputs deletion) throws IOException;

    void renameInputs(Operation.RenameInputs renaming) throws IOException;

    void alterColumns(Operation.AlterColumns alteration) throws IOException;

    void append(Operation.Append addition) throws IOException;

    void upsert(Operation.Upsert merge) throws IOException;

    /** Only a merge deletes keys, and a destination of whole files refuses that beforehand. */
    default void deleteKeys(Rows keys) throws IOException {
        throw new UnsupportedOperationException();
    }

    void appendRejects(Rows rejects) throws IOException;

    /** Only a destination that lays out its own files has anything to do. */
    default void rearrange() throws IOException {}
}
