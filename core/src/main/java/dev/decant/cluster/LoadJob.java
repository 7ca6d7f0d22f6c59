package dev.decant.cluster;

import dev.decant.flow.digest.Digest;
import dev.decant.schema.Schema;
import dev.decant.stage.Staged;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Origins to be staged, in their order.
 *
 * @param cuts by file, for those that are staged in pieces
 * @param keepsLineNumbers whether the numbers of lines may end up in rows or rejects
 */
record LoadJob(
        StageSettings recipe,
        List<Source> sources,
        Map<String, FileSplits> cuts,
        boolean keepsLineNumbers,
        long taskBytes)
        implements Serializable {
    /**
     * A fetched origin.
     *
     * @param file its name in the job's folder
     * @param passedOver the names of those of its inputs that are not to be staged
     * @param ownValues by name, the values of inputs that do not have the origin's
     */
    record Source(
            String name,
            String file,
            long bytes,
            Map<String, String> values,
            Set<String> passedOver,
            Map<String, Map<String, String>> ownValues)
            implements Serializable {
        void requireIn(SharedFolder folder) throws IOException {
            if (!folder.exists(file)) {
                throw Jobs.unseen(folder.exists(Jobs.JOB) ? name : folder.toString());
            }
        }
    }

    /** A part, under its name in the job's folder. */
    record SharedPart(String file, long rows, String partition) implements Serializable {}

    /** What a task or a whole job leaves. */
    record Yield(
            List<SharedPart> parts,
            List<SharedPart> rejects,
            List<Digest> digests,
            List<CollectedWarnings.Remark> remarks)
            implements Serializable {}

    /** The outcome of a job that went well. */
    record Result(Schema schema, Map<String, Staged.Counts> inputs, Yield made) implements Serializable {}
}
