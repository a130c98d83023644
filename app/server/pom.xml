<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cloister</groupId>
    <artifactId>cloister</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cloister-server</artifactId>
  <description>What speaks HTTP: WebDAV for many users, and the monitor with its clients.</description>

  <dependencies>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cloister-vault</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cryptolib-sgx</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>ibbe-admin</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>cloister-vault</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
