package dev.decant.cluster;

import dev.decant.options.DecodeOptions;
import dev.decant.options.JqOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.TypeOptions;
import dev.decant.options.UnpackOptions;
import dev.decant.report.Reporter;
import dev.decant.schema.Partitioning;
import dev.decant.schema.Schema;
import dev.decant.stage.RejectLimit;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Stager;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of the stages from unpack to type, and what the rows are for.
 *
 * @param jqFile its name in the job's folder
 */
record StageSettings(
        UnpackOptions unpack,
        String encoding,
        ReadOptions read,
        @Nullable String jq,
        @Nullable String jqFile,
        TypeOptions type,
        Map<String, String> vars,
        Schema existing,
        @Nullable Partitioning partitioning,
        List<String> key,
        boolean tagInput,
        RejectLimit maxRejects)
        implements Serializable {
    DecodeOptions decode() {
        DecodeOptions decode = new DecodeOptions();
        decode.encoding = Charset.forName(encoding);
        return decode;
    }

    Stager stager(SharedFolder folder, Path scratch, Reporter reporter) throws IOException {
        JqOptions program = new JqOptions();
        program.program = jq;
        program.file = jqFile == null ? null : folder.localFile(jqFile, scratch);
        return new Stager(decode(), read, program, type, vars, reporter);
    }

    StageRequest request(Path folder) {
        return new StageRequest(folder, existing, partitioning, key, tagInput, maxRejects);
    }
}
