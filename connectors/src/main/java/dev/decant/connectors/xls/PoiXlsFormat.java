package dev.decant.connectors.xls;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.XlsFormat;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.DocumentInputStream;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Opens an .xls workbook as its records, without POI's model of it, which takes many times the file's size. */
public final class PoiXlsFormat implements XlsFormat {
    @Override
    public Book open(Path file, Place input, ReadOptions options) throws IOException {
        Book.checkSize(Files.size(file), input, options);
        // Without a provider, POI's logging complains on the console.
        System.getProperties().putIfAbsent("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
        System.getProperties().putIfAbsent("org.apache.logging.log4j.simplelog.level", "OFF");
        try (POIFSFileSystem container = new POIFSFileSystem(file.toFile(), true);
                DocumentInputStream stream = workbookIn(container.getRoot(), input)) {
            if (stream.available() > Files.size(file)) {
                throw new IOException("it is cut off");
            }
            byte[] bytes = new byte[stream.available()];
            stream.readFully(bytes);
            XlsRecords records = new XlsRecords(bytes);
            return new XlsBook(isEncrypted(records) ? records.decrypted() : records, input, options);
        } catch (EncryptedDocumentException locked) {
            throw hasPassword(input);
        }
    }

    /** The record that says so is the second or the third. */
    private static boolean isEncrypted(XlsRecords records) {
        int second = records.next(0);
        return records.type(second) == FilePassRecord.sid || records.type(records.next(second)) == FilePassRecord.sid;
    }

    private static DocumentInputStream workbookIn(DirectoryNode root, Place input) throws IOException {
        if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
            throw hasPassword(input);
        }
        if (!root.hasEntryCaseInsensitive("Workbook")) {
            throw new IOException("it is another kind of Office file, or from Excel 95 or earlier");
        }
        return root.createDocumentInputStream(root.getEntryCaseInsensitive("Workbook"));
    }

    private static DecantException hasPassword(Place input) {
        return DecantException.badData(input, "the workbook has a password", "save it again without one");
    }
}
