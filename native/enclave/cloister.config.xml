<!-- The sizes are measured: changing one makes a new enclave, with new sealing keys. -->
<EnclaveConfiguration>
  <ProdID>0</ProdID>
  <ISVSVN>0</ISVSVN>
  <HeapMaxSize>0x4000000</HeapMaxSize>
  <StackMaxSize>0x80000</StackMaxSize>
  <!-- Enclave.java admits this many callers. Any thread may take any free slot. -->
  <TCSNum>8</TCSNum>
  <TCSPolicy>1</TCSPolicy>
  <!-- With 0 the layout is static on every processor. A dynamic one would keep a slot for itself. -->
  <MiscSelect>0</MiscSelect>
  <DisableDebug>1</DisableDebug>
</EnclaveConfiguration>
