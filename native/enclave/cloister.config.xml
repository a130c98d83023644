<!-- The sizes are measured: changing one makes a new enclave, with new sealing keys. -->
<EnclaveConfiguration>
  <ProdID>0</ProdID>
  <ISVSVN>0</ISVSVN>
  <HeapMaxSize>0x4000000</HeapMaxSize>
  <StackMaxSize>0x80000</StackMaxSize>
  <!-- Enclave.java admits this many callers. Any thread may take any free slot. -->
  <TCSNum>8</TCSNum>
  <TCSPolicy>1</TCSPolicy>
  <DisableDebug>1</DisableDebug>
</EnclaveConfiguration>
