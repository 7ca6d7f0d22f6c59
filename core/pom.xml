<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.decant</groupId>
    <artifactId>decant</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>decant-core</artifactId>
  <description>The warehouse, loads, queries and projects.</description>

  <properties>
    <module.name>dev.decant.core</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.decant</groupId>
      <artifactId>decant-ingest</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.jsqlparser</groupId>
      <artifactId>jsqlparser</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>leaflet</artifactId>
    </dependency>
    <dependency>
      <groupId>com.cronutils</groupId>
      <artifactId>cron-utils</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- What decant init copies. -->
      <resource>
        <directory>../examples</directory>
        <targetPath>dev/decant/project/examples</targetPath>
        <excludes>
          <exclude>*/.decant/**</exclude>
          <exclude>*/warehouse/**</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
