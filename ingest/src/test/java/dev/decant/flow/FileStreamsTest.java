package dev.decant.flow;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileStreamsTest {
    private final byte[] content = new byte[2 * FileStreams.MAPPED_BYTES + 777];
    private Path file;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        new Random(1).nextBytes(content);
        file = Files.write(folder.resolve("large"), content);
    }

    @Test
    void aFileThatGrowsGivesTheBytesThatItHad() throws IOException {
        try (InputStream in = FileStreams.open(file, content.length)) {
            Files.write(file, new byte[100], APPEND);
            assertThat(Arrays.mismatch(in.readAllBytes(), content)).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5000, FileStreams.MAPPED_BYTES - 10, FileStreams.MAPPED_BYTES + 10})
    void aFileThatIsCutShortMeanwhileIsAnError(int left) throws IOException {
        try (InputStream in = FileStreams.open(file, content.length);
                FileChannel writer = FileChannel.open(file, WRITE)) {
            in.readNBytes(100);
            writer.truncate(left);
            assertThatThrownBy(in::readAllBytes).isInstanceOf(IOException.class).hasMessageContaining("cut short");
        }
    }
}
