<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cloister</groupId>
    <artifactId>cloister</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cloister-example</artifactId>
  <description>A program that uses the two libraries.</description>

  <dependencies>
    <dependency>
      <groupId>org.cloister</groupId>
      <artifactId>ibbe-admin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
