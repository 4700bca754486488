<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.akin.Akin</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Akin</name>
  <summary>Find pictures in your folders by example</summary>
  <description>
    <p>
      Akin finds pictures that resemble one you choose, or a part of one. Mark the results that
      fit and those that do not, and each round brings better ones.
    </p>
    <ul>
      <li>Reads JPEG, PNG, TIFF, WebP, HEIC, AVIF and camera RAW files, and never changes them</li>
      <li>Keeps folders on unplugged drives searchable</li>
      <li>Shows why each result was found</li>
      <li>Runs on your own computer; no picture leaves it</li>
    </ul>
  </description>
  <launchable type="desktop-id">akin.desktop</launchable>
  <provides>
    <binary>akin</binary>
    <binary>akin-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
